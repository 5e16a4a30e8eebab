//! What a reader would see of a picture or a page.

use bl_types::Failure;
use image::RgbImage;
use pic_scale::{ImageSize, ImageStore, ImageStoreMut, PicScaleError, ResamplingFunction, Scaler};

/// It is upright, and on white.
pub struct Drawn {
    pub pixels: RgbImage,
    /// Says what it lacks.
    pub gap: Option<&'static str>,
}

impl Drawn {
    pub fn scaled(self, scale: f32) -> Result<Self, Failure> {
        let side = |length: u32| ((length as f32 * scale).round() as u32).max(1);
        let (width, height) = (side(self.pixels.width()), side(self.pixels.height()));
        if (width, height) == self.pixels.dimensions() {
            return Ok(self);
        }
        let mut pixels = RgbImage::new(width, height);
        resample(&self.pixels, &mut pixels)
            .map_err(|error| Failure::bad_response(format!("the picture could not be scaled: {error}")))?;
        Ok(Self { pixels, ..self })
    }
}

fn resample(from: &RgbImage, to: &mut RgbImage) -> Result<(), PicScaleError> {
    let size_of = |picture: &RgbImage| ImageSize::new(picture.width() as usize, picture.height() as usize);
    let (old, new) = (size_of(from), size_of(to));
    let plan = Scaler::new(ResamplingFunction::CatmullRom).plan_rgb_resampling(old, new)?;
    plan.resample(
        &ImageStore::from_slice(from, old.width, old.height)?,
        &mut ImageStoreMut::from_slice(to, new.width, new.height)?,
    )
}
