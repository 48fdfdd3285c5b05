"""Text that nobody presents: citations, addresses, code, credits and courtesies."""

import re

from emphasize.base.types import Genre, Span

_CLUTTER = re.compile(
    r"""
      \( [^()\n]{0,120}? (?: [A-Za-z.],?[ ](?:1[89]|20)\d\d[a-z]?\b | \bet[ ]al\b ) [^()\n]{0,60} \)
    | \b[A-Z][\w-]{1,30}+ (?: [ ](?:and|&)[ ][A-Z][\w-]{1,30}+ )?
      (?: ,?[ ]et[ ]al\b\.? (?: ,?[ ]\(?\d{4}\)? )? | [ ]\((?:1[89]|20)\d\d[a-z]?\) )
    | \[ [^\[\]\n]{0,40}? \d [a-z]? \]
    | (?<!\S) (?= \S{0,200}? (?: :// | \bwww\. | \w@\w | \bdoi: | \w_\w | \w\(\) | \\\w | \w::\w
                               | \w\.(?:com|org|edu|gov|net|io)\b ) ) \S++
    | (?<!\S) --[a-z][\w=-]++
    | ` [^`\n]{1,200} ` | \*\* [^*\n]{1,200} \*\* | </?[a-zA-Z][^<>\n]{0,200}>
    | \b (?i: fig(?:ure|\.)? | table | slide | page | pp?\. ) [ ]\d++
    | ^[ \t]*+ (?: \(?\d{1,2} | [a-z] ) [.)] (?=[ ])                         # a typed list number
    | (?<=[.!?"”]) \s{0,3} [—–―~-]{1,2} [ ]? (?: [A-Z][\w.'’-]*+ [ ]? ){1,4} $    # who said it
    | ^[ \t]*+ [—―] [ ]? [A-Z] .{0,60} $
    """,
    re.VERBOSE | re.MULTILINE,
)
_BOILERPLATE = re.compile(
    r"""© | \(c\)[ ]\d{4} | \bcopyright[ ](?:\(c\)|\d{4}) | all[ ]rights[ ]reserved
    | \b(?:is|are)[ ]licensed[ ]under | \bcc[ -](?:by|image)\b | \bdoi\b | \bisbn\b | \barxiv:
    | \b(?:work|research|project)[ ](?:was|is)[ ](?:supported|funded|performed)\b
    | \bunder[ ]contract[ ]n | \baccessed[ ](?:on[ ])?\w+[ ]\d | \bvol\.[ ]?\d | \bpp\.[ ]?\d
    | ^\W{0,4} (?: (?:image|photo|picture|figure|data)[ ])? (?:sources?|credits?|citation):
    | ^\W{0,4} (?:image|photo|picture|slide|adapted|retrieved)s?[ ](?:by|from|courtesy|credit)\b
    | ^\W{0,4} (?: thank[ ]you | thanks | any[ ]questions | click[ ]to[ ](?:add|edit)
                 | lorem[ ]ipsum )\b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FILLER = re.compile(r"\b(?:u+[mh]+|erm?|a+h+|hm+|mhm|you know(?=,)|i mean(?=,))\b", re.IGNORECASE)
_FORMAL_TITLE = re.compile(
    r"""(?: legal (?:[ ](?:notice|disclaimer|information)s?)? | disclaimers? | safe[ ]harbou?r
      | forward-looking[ ]statements? | copyright[ ]notice | references | bibliography
      | works[ ]cited | acknowledge?ments? | (?:image|photo)[ ]credits
      | (?:today's[ ])? (?:agenda|outline) | (?:table[ ]of[ ])? contents )
    (?: [ ](?:statement | (?:and|&)[ ](?:disclaimer|notice|acknowledge?ment|credit|citation)s?) )?
    \W*+ (?: cont\w*+ | \d++ (?:/\d++)? )? \W*+""",
    re.VERBOSE | re.IGNORECASE,
)
_LONGEST_BOILERPLATE = 600


def is_formality(slide: str) -> bool:
    """Whether its first line calls a slide a legal notice, a list of references or an agenda."""
    return _FORMAL_TITLE.fullmatch(slide.partition("\n")[0].replace("’", "'")) is not None


def clutter(text: str, genre: Genre) -> list[Span]:
    spans = [Span(*found.span()) for found in _CLUTTER.finditer(text)]
    if genre == "caption":
        spans += [Span(*found.span()) for found in _FILLER.finditer(text)]
    # "Thank you for everything" is a slide's courtesy, but may be all that a card says.
    lines = re.finditer(".+", text) if genre == "slide" else ()
    return spans + [
        Span(*line.span())
        for line in lines
        if len(line[0]) <= _LONGEST_BOILERPLATE and _BOILERPLATE.search(line[0])
    ]
