//! Writes pixels in few bytes: a drawing or a typed page as PNG, and a photograph or a scan as JPEG.

use bl_types::Failure;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, ImageError, RgbImage};

const JPEG_QUALITY: u8 = 80;
/// A PNG this small is not worth a loss.
const SMALL_BYTES: usize = 64 << 10;

/// Its media type and its bytes. It holds none of the original's metadata.
pub fn encode(pixels: &RgbImage) -> Result<(&'static str, Vec<u8>), Failure> {
    let failure = |error: ImageError| Failure::bad_response(format!("the picture could not be written: {error}"));
    let (width, height) = pixels.dimensions();
    let is_grey = pixels.chunks_exact(3).all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2]);
    let greys = is_grey.then(|| Vec::from_iter(pixels.iter().step_by(3).copied()));
    let (samples, colour) = match &greys {
        Some(greys) => (greys, ExtendedColorType::L8),
        None => (pixels.as_raw(), ExtendedColorType::Rgb8),
    };

    // Letters and flat colours repeat exactly, and so pack best with no filter.
    let mut png = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::NoFilter);
    encoder.write_image(samples, width, height, colour).map_err(failure)?;
    if png.len() <= SMALL_BYTES {
        return Ok(("image/png", png));
    }
    let mut jpeg = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY);
    encoder.write_image(samples, width, height, colour).map_err(failure)?;
    Ok(if jpeg.len() < png.len() { ("image/jpeg", jpeg) } else { ("image/png", png) })
}
