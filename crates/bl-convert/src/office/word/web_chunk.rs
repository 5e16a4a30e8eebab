//! A web page that a program has put into a Word file, for Word to convert when it opens it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bl_text::decode;

/// The markup of an HTML file, or of the page in a web archive (MHT). `None` for any other file.
pub fn markup_of(bytes: &[u8]) -> Option<String> {
    let text = decode::text(bytes, None);
    if text.trim_start().starts_with('<') {
        return Some(text.into_owned());
    }
    let text = text.replace("\r\n", "\n");
    let (_, after) = text.split_once("boundary=")?;
    let boundary = format!("--{}", after.split(['"', '\n', ';']).find(|word| !word.is_empty())?);
    text.split(&boundary).skip(1).find_map(page_of)
}

fn page_of(mime_part: &str) -> Option<String> {
    let (headers, body) = mime_part.split_once("\n\n")?;
    let headers = headers.to_ascii_lowercase().replace('\n', ";");
    if !headers.contains("text/html") {
        return None;
    }
    let bytes = if headers.contains("base64") {
        STANDARD.decode(body.split_whitespace().collect::<String>()).ok()?
    } else if headers.contains("quoted-printable") {
        unquoted(body)
    } else {
        return Some(body.to_owned());
    };
    Some(decode::text(&bytes, Some(&headers)).into_owned())
}

/// `=3D` is a byte, and `=` at a line's end joins it to the next.
fn unquoted(body: &str) -> Vec<u8> {
    let joined = body.replace("=\n", "");
    let mut pieces = joined.split('=');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let escape =
            piece.split_at_checked(2).and_then(|(code, rest)| Some((u8::from_str_radix(code, 16).ok()?, rest)));
        let (byte, rest) = escape.unwrap_or((b'=', piece));
        bytes.push(byte);
        bytes.extend(rest.bytes());
    }
    bytes
}
