//! Chinese, Japanese and Korean PDFs often name a standard encoding for a font, and carry no map to Unicode. The
//! library cannot read those, so we give it a copy of the file whose text in such fonts is UTF-16, with a map.

use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GB18030, SHIFT_JIS, UTF_8, UTF_16BE};
use lopdf::content::Operation;
use lopdf::{Dictionary, Document, Object, Stream};

use super::edit::{self, FontsByName};

/// By a part of the name that a font gives as its `/Encoding`.
fn encoding_of(font: &Dictionary) -> Option<&'static Encoding> {
    let known: [(&str, &'static Encoding); 9] = [
        ("UCS2", UTF_16BE),
        ("UTF16", UTF_16BE),
        ("UTF8", UTF_8),
        ("GBK", GB18030),
        ("GB", GB18030),
        ("B5", BIG5),
        ("RKSJ", SHIFT_JIS),
        ("KSC", EUC_KR),
        ("EUC", EUC_JP),
    ];
    let name = str::from_utf8(font.get(b"Encoding").ok()?.as_name().ok()?).ok()?;
    let is_unmapped = font.has(b"DescendantFonts") && !font.has(b"ToUnicode");
    known.into_iter().find(|(part, _)| is_unmapped && name.contains(part)).map(|(_, encoding)| encoding)
}

/// `None` if it has no such font, or cannot be rewritten. The first reading and its account then stand.
pub fn with_unicode_text(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut pdf = Document::load_mem(bytes).ok()?;
    let is_unmapped = |object: &Object| object.as_dict().ok().and_then(encoding_of).is_some();
    let fonts: Vec<_> = pdf.objects.iter().filter(|(_, object)| is_unmapped(object)).map(|(id, _)| *id).collect();
    if fonts.is_empty() {
        return None;
    }
    edit::pages_and_forms(&mut pdf, |_| true, |operations, fonts| recode_text(operations, fonts))?;
    let map = pdf.add_object(Stream::new(Dictionary::new(), identity_map()));
    for id in fonts {
        let font = pdf.get_dictionary_mut(id).ok()?;
        font.set("Encoding", "Identity-H");
        font.set("ToUnicode", map);
    }
    edit::saved(pdf)
}

fn recode_text(operations: &mut [Operation], fonts: &FontsByName<'_>) {
    let mut encoding = None;
    let mut saved = Vec::new();
    for operation in operations {
        match (&*operation.operator, encoding) {
            ("q", _) => saved.push(encoding),
            ("Q", _) => encoding = saved.pop().flatten(),
            ("Tf", _) => {
                let name = operation.operands.first().and_then(|name| name.as_name().ok());
                encoding = name.and_then(|name| encoding_of(fonts.get(name)?));
            }
            ("Tj" | "TJ" | "'" | "\"", Some(encoding)) => recode(&mut operation.operands, encoding),
            _ => {}
        }
    }
}

fn recode(operands: &mut [Object], encoding: &'static Encoding) {
    for operand in operands {
        match operand {
            Object::Array(parts) => recode(parts, encoding),
            Object::String(bytes, _) => {
                let (text, _) = encoding.decode_without_bom_handling(bytes);
                let codes = text.chars().map(|c| u16::try_from(u32::from(c)).unwrap_or(0xfffd));
                *operand = Object::String(codes.flat_map(u16::to_be_bytes).collect(), lopdf::StringFormat::Hexadecimal);
            }
            _ => {}
        }
    }
}

/// Each code stands for the character of its own number.
fn identity_map() -> Vec<u8> {
    let mut map = String::from("begincmap\n1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange\n");
    for high in (0..=0xff_u8).filter(|high| !(0xd8..=0xdf).contains(high)) {
        let low = if high == 0 { "20" } else { "00" };
        map.push_str(&format!("1 beginbfrange\n<{high:02X}{low}> <{high:02X}FF> <{high:02X}{low}>\nendbfrange\n"));
    }
    map.push_str("endcmap\n");
    map.into_bytes()
}
