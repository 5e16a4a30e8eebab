//! Places on a page, in points. `y` runs down the page.

use hayro_interpret::kurbo::Rect;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl From<Rect> for Bounds {
    fn from(rect: Rect) -> Self {
        Self::between((rect.x0 as f32, rect.y0 as f32), (rect.x1 as f32, rect.y1 as f32))
    }
}

impl Bounds {
    pub fn between(a: (f32, f32), b: (f32, f32)) -> Self {
        Self { left: a.0.min(b.0), top: a.1.min(b.1), right: a.0.max(b.0), bottom: a.1.max(b.1) }
    }

    /// From the top of its capitals to the foot of its descenders.
    pub fn of_text(left: f32, right: f32, baseline: f32, size: f32) -> Self {
        Self { left, top: baseline - 0.8 * size, right, bottom: baseline + 0.2 * size }
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn middle(self) -> (f32, f32) {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    pub fn contains(self, (x, y): (f32, f32)) -> bool {
        self.left <= x && x <= self.right && self.top <= y && y <= self.bottom
    }

    pub fn grown(self, by: f32) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    /// The least area that holds both.
    pub fn with(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// What lies in both. Its width or its height is below zero if nothing does.
    pub fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn exists(self) -> bool {
        self.width() >= 0.0 && self.height() >= 0.0
    }
}

/// The way in which text runs, in degrees clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Direction(u16);

impl Direction {
    pub const UPRIGHT: Self = Self(0);
    pub const DOWNWARDS: Self = Self(90);
    /// The text behind a scan is as crooked as the scan.
    const CROOKED: f64 = 8.0;

    pub fn towards(x: f64, y: f64) -> Self {
        if y == 0.0 && x > 0.0 {
            return Self::UPRIGHT;
        }
        let degrees = y.atan2(x).to_degrees();
        let square = (degrees / 90.0).round() * 90.0;
        let degrees = if (degrees - square).abs() < Self::CROOKED { square } else { degrees.round() };
        Self(degrees.rem_euclid(360.0) as u16)
    }

    pub fn is_square(self) -> bool {
        self.0.is_multiple_of(90)
    }

    pub fn back(self) -> Self {
        Self((360 - self.0) % 360)
    }

    /// Where a point is once the page is held so that this text is upright.
    pub fn point(self, (x, y): (f32, f32)) -> (f32, f32) {
        match self.0 {
            0 => (x, y),
            90 => (y, -x),
            180 => (-x, -y),
            270 => (-y, x),
            degrees => {
                let (sin, cos) = f32::from(degrees).to_radians().sin_cos();
                (x * cos + y * sin, y * cos - x * sin)
            }
        }
    }

    /// Exact only for a square turn.
    pub fn area(self, area: Bounds) -> Bounds {
        Bounds::between(self.point((area.left, area.top)), self.point((area.right, area.bottom)))
    }
}

/// The value that this share of the values is below.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    let place = ((values.len() as f32 * share) as usize).min(values.len().checked_sub(1)?);
    Some(*values.select_nth_unstable_by(place, f32::total_cmp).1)
}

/// The share of `items` that pass the test. 0 if there are none.
pub fn share<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> f32 {
    let (mut passed, mut all) = (0, 0);
    for item in items {
        passed += usize::from(test(item));
        all += 1;
    }
    passed as f32 / all.max(1) as f32
}
