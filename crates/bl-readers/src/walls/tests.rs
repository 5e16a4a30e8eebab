//! Pages whose parts were told apart wrongly. The parts are given here, so that no model decides what is tested.

use bl_document::{Block, Document};
use bl_text::html::HtmlPage;
use bl_types::{PageCause, Part};

use super::{Origin, judge};

const PROSE: &str = "The harbour office prints the times of high and low water for every day of the year, and the \
    pilots who bring ships across the bar read them each morning, in any weather, before they put out to sea again.";
const COOKIES: &str = "We use cookies, as do our partners, to measure visits and to choose the adverts that you see. \
    Accept all of them, or open the settings and choose, which you can do again at any time from the foot of a page.";
const SHORT: &str = "The sea lock is closed on Monday, while its gates are mended.";

#[derive(Clone, Copy, PartialEq)]
enum Lies {
    InMain,
    Beside,
    InFrame,
}
use Lies::{Beside, InFrame, InMain};

/// The texts of its main part, or why it was refused.
fn judged(texts: &[(Lies, &str)]) -> Result<Vec<String>, PageCause> {
    let block = |(lies, text): &(Lies, &str)| {
        let block = text.strip_prefix("# ").map_or_else(|| Block::paragraph(text), |text| Block::heading(1, text));
        Block { part: if *lies == InMain { Part::Main } else { Part::Other }, ..block }
    };
    let mut document: Document = texts.iter().map(block).collect();
    let markup = format!("<p>{}<button>Accept</button><script src=a.js></script>", document.text());
    let page = HtmlPage::parse_document(&markup).unwrap();
    let in_frame: Vec<_> = texts.iter().map(|(lies, _)| *lies == InFrame).collect();
    let url = "https://a.test/".parse().unwrap();
    let origin = Origin { page: Some(&page), in_frame: &in_frame, ..Origin::of_text(&url, &url, 200) };
    judge(&mut document, &origin).map_err(|failure| failure.page_cause.unwrap())?;
    Ok(document.main_blocks().map(|block| block.text().to_owned()).collect())
}

#[test]
fn a_main_part_that_missed_the_text_is_widened() {
    let login = "Please log in to continue.";
    assert_eq!(judged(&[(InMain, "# Tides"), (Beside, PROSE), (InFrame, login)]).unwrap(), ["Tides", PROSE]);
    assert_eq!(judged(&[(Beside, COOKIES), (Beside, PROSE)]).unwrap(), [PROSE]);
    assert_eq!(judged(&[(InFrame, PROSE); 3]).unwrap(), [PROSE; 3]);
    assert_eq!(judged(&[&[(InMain, COOKIES)][..], &[(Beside, PROSE); 5]].concat()).unwrap(), [PROSE; 5]);
}

#[test]
fn a_short_page_gains_nothing_from_its_frame() {
    assert_eq!(judged(&[(Beside, COOKIES), (InMain, SHORT), (InFrame, PROSE)]), Err(PageCause::TooShort));
    assert_eq!(judged(&[(InFrame, PROSE)]), Err(PageCause::NeedsScripts));
}

#[test]
fn a_wall_is_caught_wherever_its_notice_was_put() {
    for (heading, notice, cause) in [
        ("# Harbour", "Verify you are human, so that we can trust your connection.", PageCause::Challenge),
        ("# Page not found", "Sorry.", PageCause::NotFound),
        ("# Log in to continue", "Welcome back.", PageCause::LoginWall),
        ("# We value your privacy", "We use cookies.", PageCause::ConsentWall),
    ] {
        for lies in [Beside, InFrame] {
            assert_eq!(judged(&[(lies, heading), (lies, notice), (InMain, PROSE)]), Err(cause), "{heading}");
        }
    }
    let news = [(InMain, "# News"), (Beside, "Please log in to continue."), (Beside, PROSE)];
    assert_eq!(judged(&news), Err(PageCause::LoginWall));
}
