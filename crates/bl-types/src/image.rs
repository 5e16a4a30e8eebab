//! A picture for a model that can see. The field names are the JSON's.

use serde::{Deserialize, Serialize};

/// A picture, or a page of a PDF, of at most 1,568 pixels a side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Image {
    /// `image/png` or `image/jpeg`.
    pub mime: String,
    /// Its bytes in Base64.
    pub data: String,
}

pub fn image(mime: String, data: String) -> Image {
    Image { mime, data }
}
