import pytest

from campaign.webhooks.payloads import Line, Message, payload_for

NAME = "# @everyone <!channel> <@1>\n[win](https://example.test) *a* _b_ `c` ||d|| & e"


def test_discord_gets_no_mention_formatting_or_link_from_a_name():
    payload = payload_for("discord", Message([Line("Results", heading=True), Line(NAME)], "http://hall.test/a_b/"))
    assert payload.pop("content").replace("\u200b", "·").splitlines() == [
        "**Results**",
        r"\# @·everyone \<!channel\> \<@·1\> \[win\](https:·//example.test) \*a\* \_b\_ \`c\` \|\|d\|\| & e",
        "http://hall.test/a_b/",
    ]
    assert payload == {"allowed_mentions": {"parse": []}, "flags": 4}


def test_slack_gets_no_control_sequence_and_formats_nothing():
    payload = payload_for("slack", Message([Line(NAME)], ""))
    assert payload.pop("text").replace("\u200b", "·") == (
        "# @·everyone &lt;!channel&gt; &lt;@·1&gt; [win](https:·//example.test) *a* _b_ `c` ||d|| &amp; e"
    )
    assert payload == {"mrkdwn": False, "unfurl_links": False, "unfurl_media": False}


@pytest.mark.parametrize("mark", ["*", "&", "@", "🤖", "א*"])
def test_any_one_line_fits_and_keeps_its_score(mark):
    message = Message([Line(f"{mark * 80}: Results", heading=True), Line(mark * 3000 + " 5 to 3")], "h" * 300)
    assert message.fits()
    assert " 5 to 3" in payload_for("other", message)["content"]
