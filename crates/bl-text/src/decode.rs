//! Bytes to text, by BOM, header, then the document's own declaration.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

/// How far into a document a declaration is looked for.
const HEAD_BYTES: usize = 4096;

pub fn text<'a>(body: &'a [u8], content_type: Option<&str>) -> Cow<'a, str> {
    checked(body, content_type, None).0
}

/// Also says whether some bytes were not valid. `label` is the user's word for the encoding, which only a BOM beats.
pub fn checked<'a>(body: &'a [u8], content_type: Option<&str>, label: Option<&str>) -> (Cow<'a, str>, bool) {
    let named = label.and_then(|label| Encoding::for_label(label.as_bytes()));
    let encoding = named.or_else(|| labelled(content_type?, "charset")).or_else(|| declared(body));
    let (text, _, had_errors) = encoding.unwrap_or(UTF_8).decode(body);
    (text, had_errors)
}

/// The standard name of the encoding that `label` stands for.
pub fn encoding_name(label: &str) -> Option<&'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).map(Encoding::name)
}

fn declared(body: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&body[..body.len().min(HEAD_BYTES)]).to_ascii_lowercase();
    for part in head.trim_start().strip_prefix('<')?.split('<') {
        let Some((tag, _)) = part.split_once('>') else { continue };
        let encoding = match tag.split_ascii_whitespace().next() {
            Some("meta") => labelled(tag, "charset"),
            Some("?xml") => labelled(tag, "encoding"),
            _ => None,
        };
        if let Some(encoding) = encoding {
            // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
            return Some(encoding.output_encoding());
        }
    }
    None
}

fn labelled(text: &str, name: &str) -> Option<&'static Encoding> {
    let text = text.to_ascii_lowercase();
    let value = text.split_once(name)?.1.trim_start().strip_prefix('=')?;
    let label = value.split(['"', '\'', ';', ' ', '/']).find(|part| !part.is_empty())?;
    Encoding::for_label(label.as_bytes())
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS};

    use super::*;

    #[test]
    fn the_bom_beats_the_header_which_beats_the_document() {
        let page = "<meta charset=big5>今日天气晴";
        assert_eq!(text(&GBK.encode(page).0, Some("text/html; Charset=\"GBK\"")), page);
        assert_eq!(text(format!("\u{feff}{page}").as_bytes(), Some("text/html; charset=gbk")), page);
    }

    #[test]
    fn a_document_may_declare_its_own() {
        for (encoding, head) in [
            (GBK, "<!doctype html><META CHARSET='gb2312'/>"),
            (GBK, "<?xml version=\"1.0\" encoding=\"GBK\"?>"),
            (SHIFT_JIS, "<meta http-equiv=Content-Type content=\"text/html; charset=Shift_JIS\">"),
            (UTF_8, "<script charset=gbk></script><meta charset=utf-16>"),
            (UTF_8, "{\"title\": \"<meta charset=gbk>\"}"),
        ] {
            let page = format!("{head}今日晴");
            assert_eq!(text(&encoding.encode(&page).0, Some("text/html")), page);
        }
    }
}
