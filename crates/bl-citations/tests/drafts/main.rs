//! Drafts as models write them, held against constructed pages.

mod figures;
mod forms;

use bl_citations::{CitedPage, CitingText, check_page, conclude};
use bl_document::{Block, Document, Written};
use bl_types::{CitationVerdict, ExitCodes, VerifyReport, blank_page};

/// `page_at` gives the text of an address, a paragraph a line.
fn checked(draft: &str, page_at: impl Fn(&str) -> String) -> VerifyReport {
    let draft = CitingText::read(draft).unwrap_or_else(|error| panic!("{}: {draft:?}", error.message));
    let mut pages = Vec::new();
    for (number, address) in draft.pages.iter().enumerate() {
        let written = Written::of(Document::from_iter(page_at(address).lines().map(Block::paragraph)));
        let findings = check_page(&draft, number, &written, address, &|| false).unwrap();
        pages.push(CitedPage { page: blank_page(address.clone()), gap: None, findings, warnings: Vec::new() });
    }
    conclude(&draft, &pages, 100_000, ExitCodes::Default)
}

fn verdict(claim: &str, page: &str) -> CitationVerdict {
    checked(&format!("{claim} [source](https://a.test/)"), |_| page.into()).citations[0].verdict
}

#[test]
fn any_draft_is_read_and_its_lines_are_its_own() {
    let pieces = "[|]|(|)|[1]|[^a]|[1]: |[^a]: |https://a.test/x|www.b.test|\"|“|”|「|。|. |\n|\n\n|- |1. |> |# |`|*|__|<|>|<a href=\"\
        https://c.test\">|</a>|<p>|<sup>|<code>|¦|---|12|,500|.5|万|March |-|^|²|:|潮|é| |A|\\|&amp;|!|Sources";
    let pieces: Vec<_> = pieces.split('|').map(|piece| piece.replace('¦', "|")).collect();
    let mut random = fastrand::Rng::with_seed(3);
    let mut read = 0;
    for _ in 0..5000 {
        let draft: String = (0..random.usize(1..30)).map(|_| &*pieces[random.usize(..pieces.len())]).collect();
        if CitingText::read(&draft).is_ok() {
            let citations = checked(&draft, |_| draft.clone()).citations;
            assert!(citations.iter().all(|citation| (1..=draft.lines().count()).contains(&citation.line)), "{draft:?}");
            read += 1;
        }
    }
    assert!(read > 1000, "{read}");
}

#[test]
fn marks_cannot_multiply_a_draft() {
    let definitions: String = (1..=20).map(|number| format!("[{number}]: https://a.test/{number}\n")).collect();
    for (body, limit) in [("Yes [1-20]. ".repeat(3000), "50000 citations"), ("[1-20] ".repeat(11), "200 links")] {
        let refusal = CitingText::read(&format!("{body}\n\n{definitions}")).err().unwrap();
        assert!(refusal.message.contains(limit), "{}", refusal.message);
    }
}
