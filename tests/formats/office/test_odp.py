import io
import zipfile

from tests.formats.office.files import odp_file, odp_style
from tests.formats.support import edit, matching, opened, texts
from tests.samples import as_odp, parts_of

BOLD = 'fo:font-weight="bold"'


def test_spaces_links_and_styles_are_understood_and_new_names_are_unique():
    inline = 'a<text:s text:c="3"/>word <text:a>word</text:a> '
    inline += '<text:span text:style-name="Emphasis1">word</text:span>'
    content = odp_file(inline, odp_style("Emphasis1", BOLD, "text"))
    output, document, _ = edit(".odp", content, matching("word"))
    assert document.passages[0].text == "Title\na word word word"
    wrapped = '<text:span text:style-name="Emphasis2">word</text:span>'
    assert inline.replace("word", wrapped, 1) in parts_of(output)["content.xml"].decode()


def test_a_bold_paragraph_style_is_inherited():
    content = odp_file(
        'a</text:p><text:p text:style-name="P">word', odp_style("P", BOLD, "paragraph")
    )
    (passage,) = opened(".odp", content).passages
    assert texts(passage, passage.locked) == ["word"]


def test_the_mimetype_stays_first_and_stored():
    output = edit(".odp", as_odp([("Title", "a word")]), matching("word"))[0]
    first = zipfile.ZipFile(io.BytesIO(output)).infolist()[0]
    assert (first.filename, first.compress_type) == ("mimetype", zipfile.ZIP_STORED)
    assert output[30:38] == b"mimetype"
