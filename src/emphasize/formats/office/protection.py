"""A file's requests not to be edited. None of them locks the text, so we edit it and say so."""

from emphasize.formats.notices import WHOLE_FILE, Notice, NoticeCode
from emphasize.formats.office.package import Package
from emphasize.formats.office.xml import children, text_of


def restriction_notice(cause: str) -> Notice:
    reason = f"editing is restricted ({cause}); it is edited all the same, and stays restricted"
    return Notice.at(WHOLE_FILE, NoticeCode.EDITING_RESTRICTED, reason)


def marked_final_notices(package: Package) -> list[Notice]:
    """For PowerPoint's and Word's "Mark as Final"."""
    custom = package.related("", "custom-properties") or package.related("", "customProperties")
    return [
        restriction_notice("it is marked as final")
        for each in children(package.optional_part(custom), "property")
        if each.get("name") == "_MarkAsFinal" and text_of(each).strip() in ("true", "1")
    ]
