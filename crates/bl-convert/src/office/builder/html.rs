//! A web page within a file: a book's chapter, a formula in MathML, or an inserted page.

use bl_document::Document;
use bl_types::Failure;
use url::Url;

/// A relative link leads to another part of the file, and so becomes text.
pub fn blocks_of_html(markup: &str) -> Result<Document, Failure> {
    let mut document = Document::default();
    crate::html::read_whole(markup, &Url::parse("part:/").expect("an address"), &mut document)?;
    Ok(document)
}
