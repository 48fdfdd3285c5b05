"""What a program reads in a page. Each has `word` in it, which must never be marked."""

TEMPLATES = [
    "{{ word | upper }}",
    "{% include word %}",
    "{# word #}",
    "{% highlight js %}let word{% endhighlight %}",
    "{% blocktrans %}a word{% endblocktrans %}",
    "{{< highlight go >}}word{{< /highlight >}}",
    "<% if (a > word) { %>",
    '<?php if ($a > 1) { echo "<i></i> word"; } ?>',
    "${word}",
    "{word}",
    "{n, plural, one {a word} other {many}}",
    "@if (word) {}",
    "[gallery name=word]",
    "*|word|*",
    "%(word)s",
]
MATHS = [
    r"$\text{word}$",
    "$2 word$",
    r"\( word \)",
    "$$ a <br> word <br> b $$",
    r"\begin{align} word \end{align}",
    "<span class='math inline'>word</span>",
    "<math><mi>word</mi></math>",
]
