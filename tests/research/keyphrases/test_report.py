import pytest

from emphasize.research.keyphrases.report import tag_report


def test_the_tag_report_averages_both_ways():
    report = tag_report(["BIOO"], ["BOOO"])
    assert (report["macro"]["f1"], report["weighted"]["f1"]) == pytest.approx((0.6, 0.65))
