import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from emphasize import EmphasizeError, NoticeCode, Style
from tests.command_line import run
from tests.formats.support import (
    cleared,
    edit,
    marked,
    matching,
    open_content,
    opened,
    random_spans,
    stored_marks,
    texts,
    written,
)

DECK = Path(__file__).with_name("beamer_deck.tex").read_text("utf-8")


def frame(body):
    return f"\\begin{{frame}}\n{body}\n\\end{{frame}}\n"


def test_a_frame_reads_as_its_audience_sees_it():
    passages = opened(".tex", DECK).passages
    assert [(each.location.slide, each.location.line) for each in passages] == [
        (2, 17),
        (3, 29),
        (4, 53),
    ]
    first, second, third = passages
    assert first.text.splitlines() == [
        "Why backups fail",
        "A short history",
        "Most teams never test a restore, says the naïve café in Schrödinger's Straße.",
        "Disks fail — often “silently” … and 50% go unnoticed",
        "(a) Keeper copies every file to another building",
        "Restores are slow quick when t_SKIP < 5 holds",
    ]
    assert texts(second, second.titles) == ["Where copies live", "On site", "SKIP"]
    assert second.text.splitlines()[3:9] == [
        *("Medium", "Weak point", "Tape", "slow reading"),
        *("Cloud costs money", "Keep three copies"),
    ]
    assert (len(first.list_items), len(third.list_items)) == (3, 2)
    assert texts(first, first.emphasized) == ["every file", "another", "quick"]


def test_only_prose_is_marked():
    assert marked(".tex", DECK, "SKIP") == DECK


@pytest.mark.parametrize(
    "expected",
    [
        r"\item<2->[word] a «word» \pause «word»",
        r"\alt<2>{a «word»}{«word»} \onslide<3>{«word»} \onslide<4> «word»",
        r"\parbox[t]{word}{«word»} \includegraphics[word]{word} \cite[word]{word} «word»",
        r"\unknown<2>[word]{word} {word} «word»",
        r"\unknown word «word» \code|a word| «word» \itemsep1em «word»",
        r"$word$$word$ «word» \(word\) \[word\] $$word$$ \begin{align*}word\end{align*} «word»",
        r"\url{a%word} «word» \lstinline[a]!word}! \mintinline{c}{word} {\tt word} «word»",
        r"\begin{tikzpicture}\node{word};\end{tikzpicture} \caption{A «word»}",
        r"\begin{mine}[word]\item «word»\end{mine} \begin{other}word\end{other}",
        r"\begin{tabular}{>{$}l<{$}}word\end{tabular} \begin{tabular}{lS}word\end{tabular}",
        r"\begin{tabular}{ll}\bf word & «word» \\ «word»\end{tabular}",
        r"\def\two#1#2{#2}\two a{word} «word» \def\loop{\loop\loop}\loop",
        r"\lstMakeShortInline|A |word{| «word»",
        r"\be x_1 = word \ee\par «word» \par word<2",
        "\\begin{pythoncode}\nword {\n\\end{pythoncode}\n«word» % word",
        r"«word» } word",
        r"«word» $ word",
    ],
)
def test_commands_keep_what_is_theirs(expected):
    source = frame(re.sub("[«»]", "", expected))
    assert marked(".tex", source) == frame(expected.replace("«", r"\textbf{").replace("»", "}"))


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        (r"na\"ive \c ca \'{\i}", "naïve ça í", r"\textbf{na\"ive \c ca \'{\i}}"),
        (r"G{\"o}del's Stra\ss e", "Gödel's Straße", r"\textbf{G{\"o}del's Stra\ss e}"),
        (r"use \LaTeX is", "use LaTeXis", r"\textbf{use} \LaTeX \textbf{is}"),
        ("back% a\n  ups\n  fail", "backups fail", "\\textbf{back}% a\n  \\textbf{ups\n  fail}"),
        (r"1--2 R\&D~now", "1–2 R&D now", r"\textbf{1--2 R\&D~now}"),
    ],
)
def test_accents_ligatures_and_joined_lines_are_words(source, text, expected):
    assert opened(".tex", frame(source)).passages[0].text == text
    assert marked(".tex", frame(source), ".+") == frame(expected)


@pytest.mark.parametrize(
    ("preamble", "style", "color", "command"),
    [
        ("", "italic", None, r"\textit"),
        ("", "underline", None, r"\underline"),
        ("", "color", None, r"\alert"),
        ("", "color", "accent2", r"\structure"),
        ("", "color", "008000", r"\textcolor[HTML]{008000}"),
        ("", "highlight", None, r"\colorbox[HTML]{FFFF00}"),
        (r"\usecolortheme{owl}", "highlight", None, r"\colorbox[HTML]{7A5C00}"),
        (
            r"\setbeamercolor{normal text}{fg=red!5}",
            "highlight",
            None,
            r"\colorbox[HTML]{7A5C00}",
        ),
    ],
)
def test_each_style_has_its_command(preamble, style, color, command):
    output = marked(".tex", preamble + frame("A word"), style=style, color=color)
    assert output == preamble + frame(f"A {command}{{word}}")


@pytest.mark.parametrize(
    "code",
    [
        r"\vskip-2em \itemsep=-2pt \vskip -.5\baselineskip \hskip 0pt plus 2\fill",
        r"\hrule height 2 pt depth 1pt \rput(1,2){word} \setlength\itemsep{1em}",
        r"\foreach \x in {one, two}{\x} \par \tikz \draw (0,0) circle (1);",
        r"\ifnum\value{page}>10 \fi",
    ],
)
def test_lengths_and_programs_are_not_prose(code):
    assert marked(".tex", frame(code), ".+") == frame(code)


def test_a_theme_colour_keeps_a_cell_on_its_line():
    table = r"\begin{tabular}{p{1cm}p{1cm}} %s & a %s \end{tabular}"
    expected = table % (r"\textcolor{alerted text.fg}{word}", r"\alert{word}")
    assert marked(".tex", frame(table % ("word", "word")), style="color") == frame(expected)


def test_a_theme_colour_that_beamer_lacks_is_refused():
    with pytest.raises(EmphasizeError, match="give hex"):
        opened(".tex", frame("A word"), style="color", color="accent3")


def test_a_long_underline_can_break_across_lines():
    output = marked(
        ".tex", frame("one two three four five six seven eight"), ".+", style="underline"
    )
    assert output == frame(r"\underline{one two three four five six} \underline{seven eight}")


def test_existing_emphasis_is_reported_with_its_colour():
    body = r"Plain \textbf{a} \emph{b} \alert<2>{c} {\color{sky!50!black}d} \textcolor{gray}{e} f"
    passage = opened(".tex", r"\definecolor{sky}{rgb}{0,0,1}" + frame(body)).passages[0]
    assert [(*texts(passage, [e.span]), e.style, e.color) for e in passage.emphasis] == [
        ("a", "bold", None),
        ("b", "italic", None),
        ("c", "color", "accent1"),
        ("d", "color", "000080"),
    ]


def test_italics_are_not_added_to_a_theorem():
    source = frame(r"\begin{theorem}A word\end{theorem}")
    assert marked(".tex", source, style="italic") == source != marked(".tex", source)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\item\textbf{\emph{a}} b", r"\item a b"),
        (r"a \textbf{\LaTeX} b", r"a \LaTeX{} b"),
        (r"a {\bf b} {\color{red} c} {\small\em d} e", r"a b c {\small d} e"),
        (r"a \alert{\small b} c", r"a {\small b} c"),
        (r"\item \textbf{[a]} b", r"\item {[a]} b"),
        ("a \\textbf{%\nb\n}\nc", "a {%\nb\n}\nc"),
        (r"\textbf{\small a} would become the title", None),
        (r"a \alert<2>{b} has a slide of its own", None),
    ],
)
def test_clearing_changes_nothing_but_emphasis(source, expected):
    assert cleared(".tex", frame(source)).decode() == frame(expected or source)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("style", Style)
def test_any_marks_in_a_real_deck_can_be_undone(style, seed):
    generator = random.Random(seed)
    document = open_content(".tex", DECK, style)
    marks = stored_marks(document.apply(list(map(random_spans(generator), document.passages))))
    reopened = open_content(".tex", written(document))
    reopened.remove(marks)
    assert written(reopened).decode() == DECK


def test_comments_and_notes_switch_off():
    expected = (
        "% emphasize: off\n"
        + frame("word")
        + frame("«word»")
        + frame(r"word \note{emphasize: off}")
        + frame("word")
        + "\\note{emphasize: off}\n"
        + frame("«word»\n% emphasize: off\nword")
        + frame("word\n% emphasize: on\n«word»")
    )
    output = marked(".tex", re.sub("[«»]", "", expected))
    assert output == expected.replace("«", r"\textbf{").replace("»", "}")


def test_prose_that_is_passed_over_gets_a_notice():
    source = frame(r"\mine{some more words} \size{1cm} \begin{odd}some more words\end{odd} $a")
    notices = opened(".tex", source + r"\slide{some more words} \input{part2}").notices
    assert [(each.place, each.code, each.reason.split(" is ")[0]) for each in notices] == [
        ("slide 1", NoticeCode.LATEX_COMMAND, r"text in \mine"),
        ("slide 1", NoticeCode.LATEX_COMMAND, "text in {odd}"),
        ("slide 1", NoticeCode.STRAY_MARKUP, "$ has no partner, so the rest of the frame"),
        ("line 4", NoticeCode.OUTSIDE_FRAMES, "text outside frames"),
        ("line 4", NoticeCode.LATEX_INPUT, "part2"),
    ]


def test_settings_get_no_notice():
    settings = r"\setbeamertemplate{section in toc}[ball] \section[a]{Where to go next}"
    assert not opened(".tex", settings + frame(settings + "A word")).notices


def test_a_folder_passes_over_latex_without_frames(here):
    (here / "main.tex").write_text(r"\documentclass[t]{beamer}\begin{document}\input{part}")
    (here / "part.tex").write_text(r"\frame{Most teams never test a restore.}")
    (here / "paper.tex").write_text(r"\documentclass{article}\frame{Most teams never test.}")
    (here / "macros.tex").write_text(r"\newcommand{\restore}{restore}")
    files = run("apply", ".", "--always", "restore", "--json").json()["files"]
    assert {each["source"]: bool(each["phrases"]) for each in files} == {
        "main.tex": False,
        "part.tex": True,
    }


def can_compile():
    if not all(map(shutil.which, ("pdflatex", "pdftotext", "kpsewhich"))):
        return False
    found = subprocess.run(["kpsewhich", "beamer.cls", "pgf.sty"], capture_output=True)
    return found.returncode == 0


def test_pdflatex_prints_the_same_text_in_every_style(tmp_path):
    if not can_compile():
        pytest.skip("it needs pdflatex with Beamer, and pdftotext")

    def frames(deck):
        return deck[deck.index(r"\begin{frame}[t") : deck.index(r"\end{document}")]

    # One run of pdflatex: the frames as they are, then with every word in each style, then cleared.
    versions = [
        DECK,
        *(edit(".tex", DECK, matching(r"\S+"), style)[0].decode() for style in Style),
        cleared(".tex", DECK).decode(),
    ]
    assert len(set(versions)) == len(versions)
    restart = r"\setcounter{equation}{0}\setcounter{footnote}{0}"
    body = "".join(restart + frames(v) for v in versions)
    (tmp_path / "a.tex").write_text(DECK.replace(frames(DECK), body), "utf-8")
    for command in ("pdflatex -interaction=batchmode -halt-on-error a.tex", "pdftotext -raw a.pdf"):
        subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    printed = (tmp_path / "a.txt").read_text("utf-8")
    assert printed.count("Keeper copies") == 2 * len(versions)
    pages = ["".join(page.split()) for page in printed.split("\f")]
    assert "Mostteamsnevertestarestore" in pages[1]
    assert pages[1:-1] == pages[1:5] * len(versions)
