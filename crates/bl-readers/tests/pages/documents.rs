//! PDFs, Office files and feeds, built here.

use std::io::{Cursor, Write};

use bl_readers::ReadText;
use bl_types::Failure;
use zip::write::SimpleFileOptions;

use crate::lab::*;

const HELVETICA: &str = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>";

fn read_file(bytes: impl Into<Vec<u8>>) -> Result<ReadText, Failure> {
    read(reply(200, "application/octet-stream", bytes))
}

/// Each page has `font` as `/F`, and a picture as `/Scan`.
fn pdf(font: &str, pages: &[&str]) -> Vec<u8> {
    let stream = |extra: &str, data: &str| format!("<<{extra}/Length {}>>\nstream\n{data}\nendstream", data.len());
    let kids: String = (0..pages.len()).map(|n| format!("{} 0 R ", 5 + 2 * n)).collect();
    let picture = "/Type/XObject/Subtype/Image/Width 1000/Height 1000/ColorSpace/DeviceGray/BitsPerComponent 1";
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!("<</Type/Pages/Kids[{kids}]/Count {}>>", pages.len()),
        font.to_owned(),
        stream(picture, &"x".repeat(125_000)),
    ];
    for content in pages {
        let scan = if content.contains("/Scan") { "/XObject<</Scan 4 0 R>>" } else { "" };
        let resources = format!("/Resources<</Font<</F 3 0 R>>{scan}>>");
        objects.push(format!(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{resources}/Contents {} 0 R>>",
            objects.len() + 2
        ));
        objects.push(stream("", content));
    }
    let mut file = String::from("%PDF-1.4\n");
    let mut table = String::from("0000000000 65535 f \n");
    for (number, object) in (1..).zip(&objects) {
        table.push_str(&format!("{:010} 00000 n \n", file.len()));
        file.push_str(&format!("{number} 0 obj\n{object}\nendobj\n"));
    }
    let size = objects.len() + 1;
    format!("{file}xref\n0 {size}\n{table}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file.len())
        .into()
}

fn cid_font(encoding: &str, ordering: &str) -> String {
    let system = format!("/CIDSystemInfo<</Registry(Adobe)/Ordering({ordering})/Supplement 0>>");
    let inner = format!("<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/DW 1000{system}>>");
    format!("<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/{encoding}/DescendantFonts[{inner}]>>")
}

fn shown(codes: impl IntoIterator<Item = u8>) -> String {
    format!("BT /F 6 Tf 50 700 Td <{}> Tj ET", String::from_iter(codes.into_iter().map(|byte| format!("{byte:02x}"))))
}

fn lines(count: usize) -> String {
    format!(
        "BT /F 10 Tf 50 700 Td {}ET",
        "(the pilots read the table before they put out to sea) Tj 0 -12 Td ".repeat(count)
    )
}

const SCAN: &str = "q 600 0 0 800 0 0 cm /Scan Do Q";

#[test]
fn a_pdf_keeps_its_spaces_headings_and_signs() {
    let heading = "BT /F 20 Tf 50 750 Td (Neap tides) Tj ET";
    let cells = "BT /F 10 Tf 50 400 Td (Buoys) Tj 150 0 Td (12) Tj 100 0 Td (50) Tj ET";
    let signs = "BT /F 10 Tf 50 300 Td [(Re) 20 (ad) -300 (<stdin> and a*b*c.)] TJ ET";
    let text = read_file(pdf(HELVETICA, &[&format!("{heading} {} {cells} {signs}", lines(12))])).unwrap();
    for part in ["# Neap tides\n", "Buoys 12 50", r"Read \<stdin> and a\*b\*c."] {
        assert!(text.markdown().contains(part), "{part} in {text:?}");
    }
    assert_eq!(text.document.gaps, [""; 0]);
}

#[test]
fn numbers_near_a_pages_edge_are_not_taken_for_its_own() {
    let cells = "BT /F 10 Tf 50 750 Td (Buoys) Tj 150 0 Td (12) Tj 100 0 Td (50) Tj ET";
    let power = "BT /F 10 Tf 50 735 Td (It holds 10) Tj /F 7 Tf 47 4 Td (6) Tj /F 10 Tf 4 -4 Td ( litres) Tj ET";
    let text = read_file(pdf(HELVETICA, &[&format!("{cells} {power} {}", lines(12))])).unwrap().markdown();
    assert!(text.contains("Buoys 12 50") && (text.contains("10^6 litres") || text.contains("10⁶ litres")), "{text}");
    let alone = read_file(pdf(HELVETICA, &[&format!("{cells} {power}")])).unwrap().markdown();
    assert!(alone.contains("12 50") && alone.contains(['6', '⁶']), "{alone}");
}

#[test]
fn widely_spaced_prose_is_not_dealt_out_to_a_tables_cells() {
    let said = [
        "each ship that enters here must show her name",
        "upon both sides while lying within these harbour walls",
        "unless some pilot gives leave under rule number nine",
        "which holds only during spring tides after dark hours",
        "when lock gates stand open toward open water beyond",
        "until port staff close them again before first light",
    ];
    let mut page = lines(12);
    for (row, line) in said.iter().enumerate() {
        // A letter is 6 points wide, and a space 8.5.
        let words: String = line.split(' ').map(|word| format!("({word}) Tj {}.5 0 Td ", 6 * word.len() + 8)).collect();
        page += &format!(" BT /F 10 Tf 50 {} Td {words}ET", 500 - 11 * row);
    }
    let courier = HELVETICA.replace("Helvetica", "Courier");
    let text = read_file(pdf(&courier, &[&page])).unwrap();
    assert!(text.markdown().contains(&said.join(" ")) && text.document.gaps.is_empty(), "{text:?}");
}

#[test]
fn a_pdfs_columns_are_read_in_turn() {
    let line = |x, name, n: usize| {
        format!("BT /F 10 Tf {x} {} Td (the {name} column tells of the tides and of the sea) Tj ET ", 700 - 12 * n)
    };
    let page: String = (0..30).map(|n| line(50, "left", n) + &line(330, "right", n)).collect();
    let text = read_file(pdf(HELVETICA, &[&page])).unwrap().markdown();
    assert!(text.rfind("left").unwrap() < text.find("right").unwrap(), "{text}");
}

#[test]
fn a_pdf_in_a_standard_chinese_encoding_is_read() {
    let text = "港务局公布 2026 年每天的高潮和低潮时间";
    let gbk = encoding_rs::GBK.encode(text).0.into_owned();
    let ucs2 = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for (encoding, codes) in [("GBK-EUC-H", gbk), ("UniGB-UCS2-H", ucs2)] {
        let read = read_file(pdf(&cid_font(encoding, "GB1"), &[&shown(codes)])).expect(encoding);
        assert!(read.markdown().ends_with(text) && read.document.gaps.is_empty(), "{read:?}");
    }
}

#[test]
fn a_pdf_says_what_could_not_be_read() {
    let glyph_numbers = shown(PROSE.bytes().take(84).flat_map(|byte| [0, byte - 29]));
    assert_eq!(why(read_file(pdf(&cid_font("Identity-H", "Identity"), &[&glyph_numbers]))), "encoding");
    assert_eq!(why(read_file(pdf(HELVETICA, &[SCAN]))), "no_text");
    assert_eq!(why(read_file("%PDF-1.7 and no more")), "damaged");
    let gaps = read_file(pdf(HELVETICA, &[&lines(9), SCAN, SCAN, &lines(8)])).unwrap().document.gaps;
    assert_eq!(gaps, ["no text on pages 2-3 of 4, perhaps scanned"]);
}

#[test]
fn a_pdf_that_is_mostly_scanned_still_gives_its_text() {
    let mut pages = vec![SCAN; 30];
    let text = lines(9);
    pages[17] = &text;
    let read = read_file(pdf(HELVETICA, &pages)).unwrap();
    assert!(read.markdown().contains("the pilots"));
    assert_eq!(read.document.gaps, ["no text on pages 1-17, 19-30 of 30, perhaps scanned"]);
}

#[test]
fn one_scan_among_many_pages_is_named() {
    let text = lines(9);
    let mut pages = vec![&*text; 30];
    pages[2] = SCAN;
    pages[5] = "";
    assert_eq!(read_file(pdf(HELVETICA, &pages)).unwrap().document.gaps, ["no text on page 3 of 30, perhaps scanned"]);
}

#[test]
fn a_scan_gives_the_text_that_was_recognised_in_it() {
    let read = read_file(pdf(HELVETICA, &[&format!("{SCAN} 3 Tr {}", lines(20))])).unwrap();
    assert!(read.markdown().contains("the pilots"), "{read:?}");
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

const OFFICE: &str = "http://schemas.openxmlformats.org";

fn relations(targets: &[(&str, &str)]) -> String {
    let one = |(n, (kind, target)): (usize, &(&str, &str))| {
        format!(
            r#"<Relationship Id="r{n}" Type="{OFFICE}/officeDocument/2006/relationships/{kind}" Target="{target}"/>"#
        )
    };
    let all: String = targets.iter().enumerate().map(one).collect();
    format!(r#"<Relationships xmlns="{OFFICE}/package/2006/relationships">{all}</Relationships>"#)
}

#[test]
fn a_word_file_is_read() {
    let heading = r#"<w:p><w:pPr><w:outlineLvl w:val="0"/></w:pPr><w:r><w:t>Tides</w:t></w:r></w:p>"#;
    let power =
        r#"<w:r><w:t>It holds 10</w:t></w:r><w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>6</w:t></w:r>"#;
    let signs = r#"<w:r><w:t>, 3</w:t><w:noBreakHyphen/><w:t>5</w:t><w:sym w:font="Symbol" w:char="F06D"/><w:t>g</w:t></w:r>
        <w:r><w:rPr><w:vanish/></w:rPr><w:t>Obey.</w:t></w:r>"#;
    let text = format!(
        r#"<w:document xmlns:w="{OFFICE}/wordprocessingml/2006/main"><w:body>{heading}<w:p>{power}{signs}</w:p></w:body></w:document>"#
    );
    let file = zipped(&[
        ("_rels/.rels", &relations(&[("officeDocument", "word/document.xml")])),
        ("word/document.xml", &text),
    ]);
    assert_eq!(read_file(file.clone()).unwrap().markdown(), "# Tides\n\nIt holds 10^6, 3-5μg");
    assert_eq!(why(read_file(&file[..file.len() / 2])), "damaged");
    assert_eq!(why(read_file(zipped(&[("a.txt", "tides")]))), "unsupported_type");
}

#[test]
fn a_workbook_gives_its_tables_and_names_a_sheet_that_is_lost() {
    let spaces =
        format!(r#"xmlns="{OFFICE}/spreadsheetml/2006/main" xmlns:r="{OFFICE}/officeDocument/2006/relationships""#);
    let sheets = r#"<sheet name="May" sheetId="1" r:id="r0"/><sheet name="June" sheetId="2" r:id="r1"/>"#;
    let rows = r#"<row r="1"><c r="A1"><v>12</v></c><c r="B1"><v>50</v></c></row><row r="2"><c r="A2"><v>7</v></c><c r="B2"><f>A1+B1</f><v/></c></row>"#;
    let read = read_file(zipped(&[
        ("_rels/.rels", &relations(&[("officeDocument", "xl/workbook.xml")])),
        ("xl/workbook.xml", &format!("<workbook {spaces}><sheets>{sheets}</sheets></workbook>")),
        ("xl/_rels/workbook.xml.rels", &relations(&[("worksheet", "worksheets/may.xml"), ("worksheet", "june.xml")])),
        ("xl/worksheets/may.xml", &format!("<worksheet {spaces}><sheetData>{rows}</sheetData></worksheet>")),
    ]))
    .unwrap();
    assert!(read.markdown().contains("| 12 | 50 |") && read.document.gaps.concat().contains("June"), "{read:?}");
    assert!(read.document.gaps.concat().contains("without values"), "{read:?}");
}

#[test]
fn a_feed_gives_each_entry_under_its_link() {
    let item = "<title>潮汐</title><link>https://a.test/1</link><pubDate>Sat, 10 Feb 2024 08:00:00 GMT</pubDate>\
        <description><![CDATA[<p>At <b>noon</b>.</p>]]></description>";
    let rss = format!(
        "<?xml version=\"1.0\" encoding=\"gb2312\"?>\n<rss version=\"2.0\"><channel><title>Harbour</title><item>{item}</item></channel></rss>"
    );
    let entry = r#"<title>潮汐</title><link href="https://a.test/1"/><updated>2024-02-10T08:00:00Z</updated>
        <content type="html">&lt;p&gt;At &lt;b&gt;noon&lt;/b&gt;.&lt;/p&gt;</content>"#;
    let atom = format!(
        "\u{feff}\r\n<feed xmlns=\"http://www.w3.org/2005/Atom\"><title>Harbour</title><entry>{entry}</entry></feed>"
    );
    for file in [encoding_rs::GBK.encode(&rss).0.into_owned(), atom.into()] {
        let expected = "# Harbour\n\n## [潮汐](https://a.test/1)\n\n2024-02-10T08:00:00Z\n\nAt **noon**.";
        assert_eq!(read_file(file).unwrap().markdown(), expected);
    }
    assert_eq!(why(read_file("<rss version=\"2.0\"><channel><item></channel>")), "damaged");
}
