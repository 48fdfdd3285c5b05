"""A deck's source to passages, a frame each."""

from emphasize.formats.beamer.arguments import read_arguments
from emphasize.formats.beamer.deck import Deck, has_prose
from emphasize.formats.beamer.frame import FrameReader
from emphasize.formats.beamer.nodes import Node, NodeKind, plain_text
from emphasize.formats.beamer.stream import children_of
from emphasize.formats.beamer.syntax import SETTINGS
from emphasize.formats.directives import Directive, parse_directive
from emphasize.formats.document import Look, Palette
from emphasize.formats.notices import Location, NoticeCode
from emphasize.formats.source import ParsedSource

_MAKING_A_FRAME = {"maketitle", "againframe"}


def read_beamer(name: str, source: str, look: Look) -> tuple[ParsedSource, Palette]:
    return _Reader(Deck(name, source, look)).read()


class _Reader:
    """Reads what lies between frames."""

    def __init__(self, deck: Deck) -> None:
        self._deck, self._stream = deck, deck.stream
        self._document_class: str | None = None  # a file that another one inputs has none
        self._has_frame_titles = r"\frametitle" in deck.source
        self._slide_count = 0
        self._last_frame: Location | None = None  # not yet ended, since a \note may follow it
        self._directives: list[Directive] = []  # these belong to the next frame
        self._has_noticed_text = False

    def read(self) -> tuple[ParsedSource, Palette]:
        deck = self._deck
        for node in self._stream:
            deck.note_position(node)
            if node.kind is NodeKind.END and node.text == "document":
                break
            if not deck.expand(node):
                self._take(node)
        self._end_passage()
        deck.builder.end_passage(Location())
        return ParsedSource(deck.builder.build(), deck.notices, deck.tag_pairs), deck.colors.palette

    @property
    def _is_beamer(self) -> bool:
        return "beamer" in (self._document_class or "")

    def _take(self, node: Node) -> None:
        deck = self._deck
        if node.kind is NodeKind.COMMAND:
            self._take_command(node)
        elif node.kind is NodeKind.GROUP:
            self._stream.push(children_of(node))
        elif node.kind is NodeKind.BEGIN and node.text == "document":
            deck.is_in_preamble = False
        elif node.kind is NodeKind.BEGIN and node.text == "frame" and not deck.is_in_preamble:
            self._read_frame(node)
        elif node.kind is NodeKind.COMMENT and (directive := parse_directive(node.text)):
            self._directives.append(directive)
        elif not (self._has_noticed_text or deck.is_in_preamble) and has_prose([node]):
            self._has_noticed_text = True
            deck.notice(NoticeCode.OUTSIDE_FRAMES, "text outside frames is left alone")

    def _take_command(self, command: Node) -> None:
        name, stream, deck = command.text, self._stream, self._deck
        if name == "documentclass":
            stream.delimited("[")
            self._document_class = plain_text([stream.argument()])
            deck.is_in_preamble = r"\begin{document}" in deck.source
        elif name in SETTINGS:
            read_arguments(deck, command, SETTINGS[name])
        elif deck.read_anywhere(name) or deck.is_in_preamble:
            return
        elif name in _MAKING_A_FRAME:
            self._slide_count += 1
        # In other classes, \frame draws a box.
        elif name == "frame" and (
            self._is_beamer or not self._document_class or self._has_frame_titles
        ):
            while stream.delimited("<") or stream.delimited("["):
                pass
            if body := stream.group():
                self._read_frame(body)

    def _read_frame(self, opening: Node) -> None:
        self._end_passage()
        self._slide_count += 1
        self._deck.slide = self._slide_count
        self._last_frame = self._deck.location
        FrameReader(self._deck).read(opening)
        self._deck.slide, self._has_noticed_text = None, False

    def _end_passage(self) -> None:
        builder = self._deck.builder
        builder.end_passage(self._last_frame or Location(), palette=self._deck.colors.palette)
        for directive in self._directives:
            builder.add_directive(directive)
        self._directives = []
