//! Pictures and PDFs that tests make, and the picture in a report.

use std::io::Cursor;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::{DynamicImage, ImageFormat};
use serde_json::Value;

use super::Lab;

const CHINESE_FONT: &str = "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H\
    /DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light>>]>>";

pub enum Sheet<'a> {
    Typed(&'a [&'a str]),
    /// In a font that the file leaves out.
    Chinese(&'a str),
    Scanned(&'a DynamicImage),
}

/// Its pages are 400 by 100 points.
pub fn pdf(sheets: &[Sheet<'_>]) -> Vec<u8> {
    let stream = |entries: &str, data: &[u8]| {
        [format!("<<{entries}/Length {}>>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"].concat()
    };
    let kids: String = (0..sheets.len()).map(|page| format!("{} 0 R ", 4 + 3 * page)).collect();
    let mut objects: Vec<Vec<u8>> = vec![
        "<</Type/Catalog/Pages 2 0 R>>".into(),
        format!("<</Type/Pages/Kids[{kids}]/Count {}>>", sheets.len()).into(),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>".into(),
    ];
    for sheet in sheets {
        let (contents, resource) = (objects.len() + 2, objects.len() + 3);
        let resources = format!("/Resources<</Font<</F 3 0 R/C {resource} 0 R>>/XObject<</I {resource} 0 R>>>>");
        objects.push(
            format!("<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 100]{resources}/Contents {contents} 0 R>>").into(),
        );
        match sheet {
            Sheet::Typed(lines) => {
                let lines: String = lines.iter().map(|line| format!("({line}) ' ")).collect();
                objects.push(stream("", format!("BT /F 12 Tf 15 TL 20 85 Td {lines}ET").as_bytes()));
                objects.push("null".into());
            }
            Sheet::Chinese(text) => {
                let codes: String = text.encode_utf16().map(|code| format!("{code:04x}")).collect();
                objects.push(stream("", format!("BT /C 40 Tf 20 40 Td <{codes}> Tj ET").as_bytes()));
                objects.push(CHINESE_FONT.into());
            }
            Sheet::Scanned(scan) => {
                let size = format!("/Width {}/Height {}", scan.width(), scan.height());
                objects.push(stream("", b"400 0 0 100 0 0 cm /I Do"));
                let entries = format!("/Subtype/Image{size}/ColorSpace/DeviceGray/BitsPerComponent 8");
                objects.push(stream(&entries, &scan.to_luma8()));
            }
        }
    }
    let mut file = b"%PDF-1.4\n".to_vec();
    let mut table = format!("xref\n0 {}\n0000000000 65535 f \n", objects.len() + 1);
    for (number, object) in (1..).zip(&objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    table += &format!("trailer\n<</Size {}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", objects.len() + 1, file.len());
    [file, table.into()].concat()
}

pub fn saved(picture: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// `image` has `data` in Base64.
pub fn decoded(image: &Value) -> DynamicImage {
    image::load_from_memory(&BASE64_STANDARD.decode(image["data"].as_str().unwrap()).unwrap()).unwrap()
}

/// What `--view image` gives of this file.
pub fn look_at(lab: &Lab, file: &[u8]) -> DynamicImage {
    let run = lab.run(&["fetch", "--view", "image", "--timeout", "30", "--file", &lab.write("looked at", file)]);
    decoded(&run.ends("results").json()["pages"][0]["image"])
}
