"""The kinds of element that the HTML standard defines."""


def names(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


HEADINGS = names("h1 h2 h3 h4 h5 h6")
VOID = names("area base br col embed frame hr img input link meta param source track wbr")
METADATA = names("base link meta noscript script style template title")
WITHOUT_BOX = METADATA | names("br wbr")  # even in a flex or grid container
CELLS = names("td th caption")
ROW_GROUPS = names("thead tbody tfoot")
TABLE_FRAME = ROW_GROUPS | names("table tr colgroup")  # a browser moves text out of these
# These end an open paragraph.
FLOW_BLOCKS = HEADINGS | names(
    """address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption
    figure footer form header hgroup hr li listing main menu nav ol p plaintext pre search section
    summary table ul xmp"""
)
BLOCKS = FLOW_BLOCKS | CELLS | TABLE_FRAME | names("html head body legend foreignobject")
# Left open, these go on into the next paragraph.
FORMATTING = names("a b big code em font i nobr s small strike strong tt u")
INLINE = FORMATTING | names(
    """abbr acronym bdi bdo blink cite data del dfn ins kbd label map mark marquee picture q rb rp
    rt ruby samp span sub sup time var"""
)
