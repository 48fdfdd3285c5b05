"""What the commands and environments of LaTeX, Beamer and the usual packages do with their text."""

from dataclasses import dataclass
from typing import Literal

from emphasize.formats.formatting import PLAIN, Formatting


@dataclass(frozen=True, slots=True)
class Syntax:
    """`arguments` has a sign for each argument, in order.

    Not shown:  * star   < overlay   [ option   ( option in parentheses   m mandatory
                M either an option or a mandatory argument
    Settings:   c text colour   h highlight colour   s a table's columns
    Prose:      p in the line   a one of several alternatives   A the same, if there are braces
                b lines of its own
    Context:    t title   T title, if there are braces   o title in brackets   l label in brackets
    Left out:   n prose that gets a notice   N the same, if there are braces

    The formatting and the lock hold in a command's shown arguments or an environment's body. A
    command that shows none is a declaration: they hold to the end of its group.
    """

    arguments: str = ""
    own: Formatting = PLAIN
    inherited: Formatting = PLAIN
    theme_color: str | None = None
    locks: bool = False
    gap: Literal["", "space", "paragraph"] = ""  # between it and the text before it
    list_kind: Literal["", "bullets", "numbers"] = ""


def _table(rows: dict[str, Syntax]) -> dict[str, Syntax]:
    return {name: syntax for names, syntax in rows.items() for name in names.split()}


_BOLD, _ITALIC = Formatting(bold=True), Formatting(italic=True)
_UNDERLINE, _UPRIGHT = Formatting(underline=True), Formatting(bold=False, italic=False)
ALERT, STRUCTURE = "accent1", "accent2"
THEME_COLOR_NAMES = {ALERT: "alerted text.fg", STRUCTURE: "structure.fg"}
THEME_COLORS = {ALERT: "FF0000", STRUCTURE: "3333B3"}  # as in the default theme

# These mean the same between frames as in them: none of their text is a frame's.
SETTINGS = _table(
    {
        "part section subsection subsubsection title subtitle author institute date logo "
        "titlegraphic subject keywords": Syntax("*<[m"),
        "AtBeginSection AtBeginSubsection AtBeginSubsubsection AtBeginPart AtBeginLecture "
        "AtBeginNote AtEndNote usebackgroundtemplate": Syntax("[m"),
        "NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand "
        "addtobeamertemplate": Syntax("mmm"),
        "setbeamerfont": Syntax("*mm"),
        "setbeamertemplate": Syntax("mM"),
        "tikzset pgfplotsset lstset tcbset hypersetup captionsetup": Syntax("[m"),
        "NewDocumentEnvironment RenewDocumentEnvironment": Syntax("mmmm"),
    }
)
COMMANDS = SETTINGS | _table(
    {
        # Emphasis
        "textbf": Syntax("<p<", _BOLD),
        "emph textit textsl": Syntax("<p<", _ITALIC),
        "underline uline": Syntax("p", _UNDERLINE),
        "alert": Syntax("<p<", theme_color=ALERT),
        "structure": Syntax("<p<", theme_color=STRUCTURE),
        "textcolor": Syntax("<cp<"),
        "colorbox": Syntax("<hp"),
        "bf bfseries": Syntax("", _BOLD),
        "em it itshape sl slshape": Syntax("", _ITALIC),
        "color": Syntax("<c"),
        # Other type
        "textnormal": Syntax("<p", _UPRIGHT),
        "textmd": Syntax("p", Formatting(bold=False)),
        "textup": Syntax("p", Formatting(italic=False)),
        "normalfont rm sf": Syntax("", _UPRIGHT),
        "mdseries": Syntax("", Formatting(bold=False)),
        "upshape": Syntax("", Formatting(italic=False)),
        "textrm textsf text mbox fbox enquote": Syntax("*<p"),
        "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge rmfamily "
        "sffamily selectfont centering raggedright raggedleft justifying": Syntax(),
        "fontsize": Syntax("mm"),
        # Beamer's fonts have no bold small capitals.
        "texttt textsc textsuperscript textsubscript sout ensuremath": Syntax("<p", locks=True),
        "tt ttfamily sc scshape": Syntax(locks=True),
        "href": Syntax("p", locks=True),
        "hyperlink hypertarget": Syntax("<mp", locks=True),
        # Frames and overlays
        "frametitle framesubtitle": Syntax("<[t"),
        "item": Syntax("<l<", gap="paragraph"),
        "only uncover visible invisible action": Syntax("<a<"),
        "alt": Syntax("<aa<"),
        "temporal": Syntax("<aaa"),
        "onslide": Syntax("*<A", gap="space"),
        "pause": Syntax("[", gap="space"),
        "column": Syntax("<[m", gap="paragraph"),
        "titlepage maketitle sectionpage tableofcontents": Syntax("[", gap="paragraph"),
        # Boxes and tables
        "caption": Syntax("*[b"),
        "centerline": Syntax("b"),
        "parbox": Syntax("[[[mb"),
        "makebox framebox": Syntax("[[p"),
        "raisebox": Syntax("m[[p"),
        "scalebox": Syntax("m[p"),
        "resizebox": Syntax("*mmp"),
        "multicolumn": Syntax("msp"),
        "multirow": Syntax("[m[m[p"),
        "hline toprule midrule bottomrule addlinespace": Syntax("["),
        "cline cmidrule rowcolor cellcolor": Syntax("[(m"),
        # Space
        "\\ newline linebreak tabularnewline": Syntax("*[", gap="paragraph"),
        "par smallskip medskip bigskip vfill framebreak": Syntax(gap="paragraph"),
        "hspace vspace": Syntax("*m", gap="space"),
        "quad qquad hfill enspace space , ; :": Syntax(gap="space"),
        "relax noindent indent protect strut else fi - / @ !": Syntax(),
        # Not prose
        "label ref eqref pageref autoref cref index phantom hphantom vphantom": Syntax("*<m"),
        "cite citep citet parencite textcite autocite footcite footfullcite": Syntax("*[[m"),
        "includegraphics": Syntax("*<[[m", gap="space"),
        "setlength addtolength setcounter addtocounter": Syntax("mm"),
        "footnote footnotetext": Syntax("<[n"),
    }
)

FRAME = Syntax("<[[TT")
THEOREM = Syntax("<o<", inherited=_ITALIC)
TITLED_BOX = Syntax("[NN")
ENVIRONMENTS = _table(
    {
        "itemize description": Syntax("<[[", list_kind="bullets"),
        "enumerate": Syntax("<[[", list_kind="numbers"),
        "block alertblock exampleblock": Syntax("<t<"),
        "theorem lemma corollary fact": THEOREM,
        "definition definitions example examples proof problem solution": Syntax("<o<"),
        "quote quotation verse": Syntax("<", inherited=_ITALIC),
        "center flushleft flushright abstract tiny scriptsize footnotesize small normalsize large "
        "Large LARGE huge Huge": Syntax(),
        "columns figure table overprint tcolorbox mdframed framed shaded": Syntax("<["),
        "onlyenv uncoverenv visibleenv invisibleenv actionenv": Syntax("<"),
        "alertenv": Syntax("<", theme_color=ALERT),
        "column minipage beamercolorbox beamerboxesrounded": Syntax("<[[[m"),
        "multicols spacing adjustbox subfigure": Syntax("[m"),
        "overlayarea adjustwidth wrapfigure": Syntax("[mm"),
        "textblock textblock*": Syntax("m[("),
        "tabular longtable": Syntax("[s"),
        "tabular* tabularx tabulary": Syntax("m[s"),
    }
)
# These read bare words and numbers as code, so the line that holds one is left alone.
PROGRAMMING = frozenset(
    (
        *("if", "ifx", "ifnum", "ifdim", "ifodd", "ifcase", "advance", "multiply", "divide"),
        *("catcode", "csname", "font", "foreach", "tikz", "tikzstyle", "xymatrix", "Tree"),
    )
)
# Left alone without a notice, since they hold no prose.
NOT_PROSE = frozenset(
    name + star
    for name in (
        *("math", "displaymath", "equation", "eqnarray", "align", "alignat", "flalign"),
        *("gather", "multline", "thebibliography"),
    )
    for star in ("", "*")
)
