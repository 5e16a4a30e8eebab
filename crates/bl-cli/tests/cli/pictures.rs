//! The view `image`.

use image::{DynamicImage, GenericImageView, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use serde_json::json;

use crate::lab::drawings::{Sheet, decoded, look_at, pdf, saved};
use crate::lab::*;

/// Black in its left half, and white in its right.
fn halves(width: u32, height: u32) -> DynamicImage {
    RgbImage::from_fn(width, height, |x, _| Rgb([if 2 * x < width { 0 } else { 255 }; 3])).into()
}

fn is_dark(picture: &DynamicImage, x: u32, y: u32) -> bool {
    picture.get_pixel(x, y)[0] < 60
}

#[test]
fn each_format_is_shown_and_only_a_large_picture_is_scaled() {
    let lab = Lab::new();
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::WebP, ImageFormat::Bmp] {
        let shown = look_at(&lab, &saved(&halves(40, 20), format));
        assert_eq!((shown.dimensions(), is_dark(&shown, 5, 5), is_dark(&shown, 35, 5)), ((40, 20), true, false));
    }
    assert_eq!(look_at(&lab, &saved(&halves(3136, 20), ImageFormat::Png)).dimensions(), (1568, 10));
    assert_eq!(look_at(&lab, &saved(&halves(1, 9000), ImageFormat::Png)).dimensions(), (1, 1568));
}

#[test]
fn a_picture_is_upright_and_on_white() {
    let lab = Lab::new();
    let clear = RgbaImage::from_fn(2, 1, |x, _| Rgba([0, 0, 0, 255 * x as u8]));
    assert_eq!(look_at(&lab, &saved(&clear.into(), ImageFormat::Png)).into_luma8().into_raw(), [255, 0]);

    let turn_clockwise = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let jpeg = saved(&halves(40, 20), ImageFormat::Jpeg);
    let shown = look_at(&lab, &[&jpeg[..2], turn_clockwise, &jpeg[2..]].concat());
    assert_eq!((shown.dimensions(), is_dark(&shown, 15, 5), is_dark(&shown, 5, 35)), ((20, 40), true, false));
}

#[test]
fn a_photograph_comes_as_jpeg_and_a_cut_one_says_so() {
    let lab = Lab::new();
    let mut random = fastrand::Rng::with_seed(1);
    let grain = RgbImage::from_fn(256, 256, |x, y| Rgb([x as u8, y as u8, random.u8(100..130)])).into();
    let look = |file: &[u8]| lab.run(&["fetch", "--view", "image", "--file", &lab.write("photo", file)]);
    let jpeg = saved(&grain, ImageFormat::Jpeg);
    let whole = look(&jpeg).ends("results");
    assert_eq!((&whole.json()["pages"][0]["image"]["mime"], whole.warnings().len()), (&json!("image/jpeg"), 0));
    assert_eq!(look(&jpeg[..jpeg.len() / 2]).ends("results").warnings(), ["source_incomplete"]);
    look(&saved(&grain, ImageFormat::Png)[..5000]).ends("bad_response").says("broken");
}

#[test]
fn a_format_that_cannot_be_shown_is_named_and_the_view_is_not_advised() {
    let lab = Lab::new();
    let file = lab.write("fax", b"II*\0\x08\0\0\0");
    for flags in [&[][..], &["--view", "image"], &["--ocr"]] {
        let run = lab.run(&[&["fetch", "--file", &file], flags].concat()).ends("bad_response").says("image/tiff");
        assert!(!run.out.contains("view image"), "{run:?}");
    }
}

#[test]
fn too_many_pixels_are_refused_by_the_header() {
    let lab = Lab::new();
    let mut gif = saved(&halves(2, 2), ImageFormat::Gif);
    gif[6..10].copy_from_slice(&[8001_u16.to_le_bytes(), 8000_u16.to_le_bytes()].concat());
    let run = lab.run(&["fetch", "--view", "image", "--file", &lab.write("vast.gif", gif)]);
    assert_eq!(run.says("64 million pixels").json()["pages"][0]["cause"], "too_large");
}

#[test]
fn the_fragment_names_the_page_of_a_pdf() {
    let mut lab = Lab::new();
    let file = pdf(&[Sheet::Typed(&["At noon."]), Sheet::Scanned(&halves(40, 10))]);
    let url = lab.pages().server.script("file", [reply(200, file)]);
    let look = |url: &str| lab.run(&["fetch", url, "--view", "image", "--timeout", "30"]);
    for (fragment, number) in [("", 1), ("#zoom=50&page=2", 2)] {
        let page = look(&format!("{url}{fragment}")).ends("results").json()["pages"][0].take();
        assert_eq!(page["content"], format!("[image: page {number} of 2, 1568 × 392 pixels]"));
        assert_eq!(is_dark(&decoded(&page["image"]), 10, 380), number == 2);
    }
    for number in ["3", "0", "last"] {
        look(&format!("{url}#page={number}")).ends("invalid_request").says("from 1 to 2");
    }
    look(&lab.server.script("page", [article("")])).ends("invalid_request").says("without that view");
    let refresh = format!("<html><head><meta http-equiv=refresh content='0; url={url}'>");
    look(&lab.server.script("download", [reply(200, refresh)])).ends("results");
    lab.run(&["fetch", &url, "--view", "image", "--find", "noon"]).ends("invalid_request").says("takes no");
}

#[test]
fn a_font_that_is_left_out_is_the_machines_or_is_named_as_missing() {
    let lab = Lab::new();
    let file = lab.write("notice.pdf", pdf(&[Sheet::Chinese("港务局公布潮汐表")]));
    let run = lab.run(&["fetch", "--view", "image", "--timeout", "30", "--file", &file]).ends("results");
    let has_ink = decoded(&run.json()["pages"][0]["image"]).into_luma8().contains(&0);
    assert_ne!(has_ink, run.out.contains("apt install fonts-noto-cjk"), "{:?}", run.warnings());
    assert!(has_ink || !std::path::Path::new("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc").exists());
}

#[test]
fn each_entry_gives_the_picture_once_and_advises_the_view() {
    let mut lab = Lab::new();
    let url = lab.pages().server.script("chart", [reply(200, saved(&halves(40, 20), ImageFormat::Png))]);
    let refused = lab.run(&["tool", "call", "bl_fetch", &json!({"url": url}).to_string()]).json();
    assert_eq!(refused["pages"][0]["cause"], "unsupported_type");
    assert!(refused["advice"].as_str().unwrap().contains("view image"), "{refused}");

    let arguments = json!({"url": url, "view": "image"});
    let image = lab.run(&["tool", "call", "bl_fetch", &arguments.to_string()]).json()["pages"][0]["image"].take();
    assert_eq!(decoded(&image).dimensions(), (40, 20));
    assert_eq!(Served::start(&lab).call("/v1/fetch", &[], &arguments).json()["pages"][0]["image"], image);
    let answer = Mcp::start(&lab).send(1, "tools/call", json!({"name": "bl_fetch", "arguments": arguments})).reply();
    assert_eq!(
        answer["result"]["content"][1],
        json!({"type": "image", "data": image["data"], "mimeType": "image/png"})
    );
    let data = image["data"].as_str().unwrap();
    assert_eq!(answer.to_string().matches(data).count(), 1);

    let markdown = lab.run(&["fetch", &url, "--view", "image", "--format", "markdown"]).out;
    assert!(markdown.contains("40 × 20 pixels") && markdown.contains("--json") && !markdown.contains(data));
}
