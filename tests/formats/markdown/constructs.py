"""Each dialect's constructs, and random documents made of them.

In a construct, PROSE stands for words that must be marked, and OTHER for words that must not be.
"""

import re
from typing import NamedTuple

COMMON = [
    "PROSE",
    "- PROSE\n  - PROSE\n- PROSE",
    "> PROSE",
    "PROSE `OTHER` PROSE",
    "```\nOTHER $$\n\n---\nOTHER\n```",
    "PROSE [OTHER](https://example.org/a_b) PROSE",
    "PROSE $x_1 * OTHER$ PROSE",
    "$$\nOTHER\n$$",
    f"| a | b | c |\n|---|---|---|\n| PROSE | PROSE | `{'c' * 70}` |",
]
HTML = ["<!-- OTHER\n\nOTHER -->", "PROSE <kbd>OTHER</kbd>", '<img alt="OTHER" src="a.png">']
GRID = f"+{'-' * 70}+{'-' * 70}+"
COLUMNS = f"{'-' * 70} {'-' * 70}"
PANDOC = [
    f"{GRID}\n| CELL| CELL|\n{GRID.replace('-', '=')}\n| CELL| CELL|\n{GRID}",
    f"CELL  CELL\n{COLUMNS}\nCELL  CELL\nCELL  CELL",
    f"{COLUMNS}\nCELL  CELL\n{COLUMNS}",
    f"{'-' * 141}\nCELL  CELL\n{COLUMNS}\nCELL  CELL\n\nCELL  CELL\nCELL\n{'-' * 141}",
    "Table: PROSE\n\n| a |\n|---|\n| b |",
    "| a |\n|---|\n| b |\n\n: PROSE",
    f"| a |\n|{'-' * 80}|\n| {'b' * 63} full |",  # a mark would make it as wide as the page
    "PROSE\n:   PROSE",
    "a. PROSE\nb. PROSE",
    "(@) PROSE",
    "(iv) PROSE",
    "| PROSE\n|   PROSE",
    "PROSE ^[OTHER] PROSE",
    "PROSE [see @smith04, OTHER] and @jones PROSE",
    "PROSE H~2~O and 2^10^ PROSE",
    "::: {.notes}\nOTHER\n\n::: inner\nOTHER\n:::\nOTHER\n:::",
    '::: {.callout-note title="OTHER"}\nPROSE\n:::',
    "\\begin{center}\nOTHER\n\nOTHER\n\\end{center}",
    "PROSE \\textcolor{red}{OTHER} PROSE",
    "---\nsubtitle: OTHER\nkeywords:\n- OTHER\n---",
    '![OTHER](a.png){fig-alt="OTHER"}',
    "PROSE [PROSE]{.smallcaps}",
    "\"PROSE\" and the teams' PROSE, or 'PROSE' and “PROSE”",
    "PROSE\n\n. . .\n\nPROSE",
]
MARP = [
    "<!-- _class: lead -->\n\nPROSE",
    "<!--\nfooter: OTHER\n-->",
    "![bg left OTHER](a.png)",
    '<style scoped>\np::after { content: "OTHER" }\n\nh1 { font-family: OTHER }\n</style>',
    "Note: PROSE",
    "PROSE :smile: PROSE",
    "PROSE example.com PROSE",
]
COMPONENTS = [
    '<Callout\n  title="OTHER"\n  wide="true"\n>\n\nPROSE\n\n</Callout>',
    '<Tweet\n  caption="OTHER"\n\n  note="OTHER"\n/>',
    'PROSE <Badge text="OTHER" /> PROSE',
]
SLIDEV = [
    "---\nlayout: center\n\n# OTHER\ncaption: OTHER\n---\n\nPROSE",
    "---\nspeakers:\n  - OTHER\n  - OTHER\ntags:\n- OTHER\n\n---\nPROSE",
    "---\nitems: [\n  OTHER\n]\n---",
    "---\ninfo: |\n  OTHER\n\n  OTHER\n---",
    '<Arrow\n  @click="go(\'OTHER\')"\n  :label="a > b"\n  v-bind="OTHER"\n/>',
    "<v-clicks>\n\n- PROSE\n\n</v-clicks>",
    '<script setup>\nconst a = "OTHER"\n\nconst b = "OTHER"\n</script>',
    "::right::\n\nPROSE",
    "<<< @/snippets/a.js OTHER",
    "PROSE {{ OTHER }} PROSE",
]
MDX = [
    "import Chart from './OTHER'",
    "import {\n  first,\n  second\n} from 'OTHER'",
    "export const a = 'OTHER'\nexport const b = {\n  c: 'OTHER',\n\n  d: 'OTHER'\n}",
    "export const Box = () => (\n  <p>\n\nOTHER\n\n  </p>\n)",
    "PROSE {f({a: 'OTHER'})} PROSE",
    "{/* OTHER\n\nOTHER */}",
    "{items.map(item => (\n  <p>OTHER</p>\n\n))}",
    "<Chart\n  data={[{ label: 'OTHER' }]}\n  {...rest}\n/>",
    ":::tip\n\nPROSE\n\n:::",
]
REMARK = [
    "---\nclass: center\nseealso: OTHER\n\nPROSE",
    "PROSE\n???\nOTHER\n\n# OTHER\n---\nPROSE",
    "PROSE\n--\nPROSE",
    ".pull-left[\nPROSE\n]\n.pull-right[PROSE]",
]
REVEAL = [
    "Note: OTHER\n\n## OTHER\n\nOTHER\n\n---\n\nPROSE",
    "PROSE. Note: OTHER\n\n--\n\nPROSE",
    '- OTHER <!-- .element: class="fragment" -->',
    '<aside class="notes">\n\nOTHER\n\n</aside>',
]
SITES = [
    "PROSE [OTHER]({{ site.baseurl }}/pricing) PROSE",
    "![OTHER]({% link images/a.png %})",
    "{% highlight python %}\nOTHER\n\nOTHER\n{% endhighlight %}",
    "{% capture text %}OTHER{% endcapture %}",
    '{% include note.html\n   content="OTHER"\n\n   more="OTHER" %}',
    "{% if page.draft %}\nPROSE\n{% else %}\nPROSE\n{% endif %}",
    "{{< mermaid >}}\nOTHER\n\nOTHER\n{{< /mermaid >}}",
    '{{% notice title="OTHER" %}}\nPROSE\n{{% /notice %}}',
    'PROSE {{< ref "OTHER" >}} PROSE',
    "PROSE <%= OTHER %> PROSE {# OTHER #}",
    "<?php\nOTHER\n\nOTHER ?>",
    "PROSE\n{: .note title='OTHER' }",
    '!!! warning "OTHER"\n    PROSE\n\n    - PROSE\n\n    ```\n    OTHER\n\n    OTHER\n    ```',
    '???+ danger "OTHER"\n\n    PROSE\n\n    !!! note\n\n        PROSE',
    '=== "OTHER"\n\n\tPROSE',
    '--8<-- "OTHER"',
    "--8<--\nOTHER\n--8<--",
    "{::comment}\nOTHER\n{:/comment}",
    "*[RPO]: OTHER",
    "/// note | OTHER\nPROSE\n///",
    "::: mermaid\nOTHER\n:::",
    ":::{figure} a.png\n:alt: OTHER\n\nPROSE\n:::",
    '<div class="mermaid">\n\nOTHER\n\n</div>',
    "@startuml\nOTHER\n@enduml",
    "CELL   CELL\nCELL   CELL",
]
OBSIDIAN = [
    "PROSE [[OTHER|OTHER]] PROSE ![[OTHER]]",
    "> [!warning] OTHER\n> PROSE",
    "PROSE %% OTHER %% PROSE",
    "%%\nOTHER\n\nOTHER\n%%",
    "status:: OTHER",
    "PROSE (due:: OTHER) PROSE",
    "PROSE ==OTHER== PROSE",
]


class Kind(NamedTuple):
    suffix: str
    head: str
    constructs: list[str]


def _yaml(line):
    return f"---\n{line}\ndescription: OTHER\n---"


_DECK = ["---\n\nPROSE", "## Heading\n\nPROSE"]
KINDS = {
    "pandoc": Kind(".qmd", _yaml("format: revealjs"), COMMON + HTML + PANDOC + _DECK),
    "beamer": Kind(".Rmd", _yaml("output: beamer_presentation"), COMMON + PANDOC),
    "marp": Kind(".md", _yaml("paginate: true"), COMMON + HTML + MARP + _DECK),
    "slidev": Kind(".md", _yaml("mdc: true"), COMMON + HTML + COMPONENTS + SLIDEV + _DECK),
    "mdx": Kind(".mdx", "# Title", COMMON + COMPONENTS + MDX),
    "remark": Kind(".md", "name: first\nnext: OTHER", COMMON + HTML + REMARK),
    "reveal": Kind(".md", '<!-- .slide: id="a" -->', COMMON + HTML + REVEAL),
    "site": Kind(".md", _yaml("layout: post"), COMMON + HTML + SITES),
    "pelican": Kind(".md", "Title: OTHER\nSummary: OTHER\n    OTHER", COMMON + OBSIDIAN),
}
_PLAIN = "backups fail often keep three copies restore table note import class count export"
_AWKWARD = "C++ 50% $250 well-known don't café (rarely) R&D and/or 3:1 late, stop—now Why?"


class Sample(NamedTuple):
    suffix: str
    source: str
    prose: list[str]  # a word from each stretch that must be marked
    other: list[str]  # each stretch that must not be


def random_sample(kind, generator):
    """All of a kind's constructs, in a random order, filled with random words."""
    suffix, head, constructs = KINDS[kind]
    prose, other = [], []

    def fill(slot):
        words = generator.choices(_PLAIN.split(), k=generator.randint(2, 4))
        if slot[0] == "PROSE":
            prose.append(f"prose{len(prose)}x")
            words += [prose[-1], generator.choice(_AWKWARD.split())]
            generator.shuffle(words)
            return " ".join(["Some", *words, "here"])
        other.append(" ".join([*words, f"other{len(other)}x"]))
        return other[-1].ljust(69 if slot[0] == "CELL" else 0)

    blocks = [head, *generator.sample(constructs, len(constructs))]
    source = re.sub("PROSE|OTHER|CELL", fill, "\n\nPROSE\n\n".join(blocks))
    return Sample(suffix, source + "\n", prose, other)
