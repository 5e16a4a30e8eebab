//! Decodes a picture's file. Of an animation it takes the first frame.

use std::io::Cursor;

use bl_types::{Failure, PageCause};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage};

use super::drawn::Drawn;

/// At the eight bytes that the deepest pixel takes, this and one copy fit a worker's memory.
const MAX_PIXELS: u64 = 64_000_000;
/// That of JPEG and GIF. Scaling takes memory for each row and column too.
const MAX_SIDE: u32 = 65_535;
/// These are common, but cannot be decoded.
const ONLY_NAMED: [ImageFormat; 2] = [ImageFormat::Avif, ImageFormat::Tiff];

/// `start` is the file, or its first kilobyte.
pub fn format_of(start: &[u8]) -> Option<ImageFormat> {
    let is_known = |format: &ImageFormat| format.reading_enabled() || ONLY_NAMED.contains(format);
    let format = image::guess_format(start).ok().filter(is_known)?;
    // A text too may begin with "BM" or "GIF89a".
    let is_binary = start.iter().take(1024).any(|byte| *byte == 0);
    is_binary.then_some(format)
}

pub fn decodable_format(bytes: &[u8]) -> Result<ImageFormat, Failure> {
    let format = image::guess_format(bytes).map_err(failure)?;
    if !format.reading_enabled() {
        let reason = format!("a picture in {} cannot be read; convert it to PNG, JPEG or PDF", format.to_mime_type());
        return Err(Failure::of_page(PageCause::UnsupportedType, reason));
    }
    Ok(format)
}

pub fn decode(bytes: &[u8]) -> Result<Drawn, Failure> {
    let format = decodable_format(bytes)?;
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(failure)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS || width.max(height) > MAX_SIDE {
        return Err(too_large(&format!("the picture has {width} × {height} pixels")));
    }
    if width == 0 || height == 0 {
        return Err(Failure::of_page(PageCause::Damaged, "the picture has no pixels"));
    }
    // A viewer also shows a picture whose EXIF is broken.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let decoded = DynamicImage::from_decoder(decoder).map_err(failure)?;
    let mut picture = DynamicImage::from(on_white(decoded));
    picture.apply_orientation(orientation);
    let is_cut = format == ImageFormat::Jpeg && !is_whole_jpeg(bytes);
    let gap = is_cut.then_some("the picture's file is cut short, so a part of it may be missing");
    Ok(Drawn { pixels: picture.into_rgb8(), gap })
}

fn failure(error: ImageError) -> Failure {
    match error {
        ImageError::Limits(_) => too_large("the picture is too large"),
        ImageError::Unsupported(_) => {
            Failure::of_page(PageCause::UnsupportedType, format!("the picture cannot be read: {error}"))
        }
        _ => Failure::of_page(PageCause::Damaged, format!("the picture is broken: {error}")),
    }
}

fn too_large(fault: &str) -> Failure {
    let limit = format!("{} million pixels, and {MAX_SIDE} a side", MAX_PIXELS / 1_000_000);
    Failure::of_page(PageCause::TooLarge, format!("{fault}; the limit is {limit}"))
}

fn on_white(picture: DynamicImage) -> RgbImage {
    if !picture.color().has_alpha() {
        return picture.into_rgb8();
    }
    let clear = picture.into_rgba8();
    let mut solid = RgbImage::new(clear.width(), clear.height());
    for (from, to) in clear.chunks_exact(4).zip(solid.chunks_exact_mut(3)) {
        let opacity = u16::from(from[3]);
        for channel in 0..3 {
            let ink = u16::from(255 - from[channel]) * opacity / 255;
            to[channel] = 255 - ink as u8;
        }
    }
    solid
}

/// The decoder fills in what a cut JPEG lacks, and says nothing.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // The segments before the scan are passed over, as a thumbnail among them has an end of its own.
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let is_padding = marker == 0xff;
        let length = if is_padding { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    memchr::memmem::find(rest, &END_OF_IMAGE).is_some()
}
