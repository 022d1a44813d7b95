//! How the 3D view is set up.

use glam::{Mat4, Quat, Vec3};

use crate::derived::Source;

/// The camera's angle of view along the picture's shorter side, in radians.
const ANGLE_OF_VIEW: f32 = 0.55;

/// `shapes.wgsl` counts them in this order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Sphere,
    Cube,
    Cylinder,
    Torus,
    Plane,
    Terrain,
    /// A sphere with one map of all of it.
    Globe,
    /// A cube that is cut out of a volume.
    Block,
    /// A volume as a density.
    Cloud,
    /// All of a volume that is above 0.5.
    Solid,
    /// The artist's own.
    Mesh,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Environment {
    Studio,
    Daylight,
    Sunset,
}

/// How light that is too bright for the screen is brought into range. `scene.wgsl` counts them in this order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    /// Khronos's PBR Neutral, which keeps a material's colours.
    Neutral,
    Filmic,
    Clipped,
}

/// What is `None` follows the graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene {
    pub shape: Option<Shape>,
    /// The camera's way round the shape, in radians.
    pub yaw: f32,
    pub pitch: Option<f32>,
    /// Above 1 is closer.
    pub zoom: f32,
    /// What the camera looks at.
    pub target: Vec3,
    /// The sun's way round the shape, in degrees from the camera's first place. The environment turns with it.
    pub sun_angle: f32,
    pub sun_height: Option<f32>,
    pub environment: Option<Environment>,
    pub shows_environment: bool,
    pub tone: Tone,
    /// In stops.
    pub exposure: f32,
    /// How high a height of 1 is, where the picture's shorter side is 1 long.
    pub relief: Option<f32>,
    pub repeats: u32,
    /// The height of a terrain's sea.
    pub water: Option<f32>,
    /// How much of a cloud there is at a density of 1.
    pub thickness: f32,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            shape: None,
            yaw: 0.5,
            pitch: None,
            zoom: 1.0,
            target: Vec3::ZERO,
            sun_angle: -30.0,
            sun_height: None,
            environment: None,
            shows_environment: false,
            tone: Tone::Neutral,
            exposure: 0.0,
            relief: None,
            repeats: 1,
            water: None,
            thickness: 1.0,
        }
    }
}

impl Shape {
    pub const ALL: [Self; 11] = [
        Self::Sphere,
        Self::Cube,
        Self::Cylinder,
        Self::Torus,
        Self::Plane,
        Self::Terrain,
        Self::Globe,
        Self::Block,
        Self::Cloud,
        Self::Solid,
        Self::Mesh,
    ];

    /// Whether rays are followed through it.
    pub fn is_traced(self) -> bool {
        matches!(self, Self::Cloud | Self::Solid)
    }

    /// Whether the picture can lie on it more than once.
    pub fn repeats(self) -> bool {
        !matches!(self, Self::Globe | Self::Block) && !self.is_traced()
    }

    /// How many squares `shapes.wgsl` bends into it.
    pub(super) fn pieces(self) -> u32 {
        match self {
            Self::Cube | Self::Block => 6,
            Self::Cylinder => 5,
            Self::Sphere | Self::Torus | Self::Globe => 4,
            _ => 1,
        }
    }

    /// Of a ball that holds it, before it is displaced.
    pub(super) fn radius(self) -> f32 {
        match self {
            Self::Plane | Self::Terrain => 1.45,
            Self::Cube | Self::Block | Self::Cylinder | Self::Solid => 1.2,
            _ => 1.05,
        }
    }

    pub fn usual_pitch(self) -> f32 {
        match self {
            Self::Sphere | Self::Globe | Self::Cloud => 0.2,
            Self::Plane | Self::Torus => 0.8,
            Self::Terrain => 0.6,
            _ => 0.42,
        }
    }

    pub fn usual_environment(self) -> Environment {
        if matches!(self, Self::Terrain | Self::Cloud) { Environment::Daylight } else { Environment::Studio }
    }
}

impl Environment {
    pub const ALL: [Self; 3] = [Self::Studio, Self::Daylight, Self::Sunset];

    /// The light from each direction, without the sun. It is a graph like any other.
    pub(super) fn source(self) -> Source {
        let (name, text) = match self {
            Self::Studio => ("studio", include_str!("../../../graphs/environments/studio.ron")),
            Self::Daylight => ("daylight", include_str!("../../../graphs/environments/daylight.ron")),
            Self::Sunset => ("sunset", include_str!("../../../graphs/environments/sunset.ron")),
        };
        Source::BuiltIn { name, text }
    }

    /// The light that its sun puts on a surface that faces it.
    pub fn sunlight(self) -> Vec3 {
        match self {
            Self::Studio => Vec3::new(1.7, 1.65, 1.55),
            Self::Daylight => Vec3::new(4.0, 3.55, 2.9),
            Self::Sunset => Vec3::new(4.2, 2.3, 1.1),
        }
    }

    /// In degrees.
    pub fn usual_sun_height(self) -> f32 {
        match self {
            Self::Studio => 35.0,
            Self::Daylight => 24.0,
            Self::Sunset => 12.0,
        }
    }
}

impl Scene {
    /// From what the camera looks at, towards the camera.
    pub fn backwards(&self, shape: Shape) -> Vec3 {
        Quat::from_rotation_y(self.yaw)
            * Quat::from_rotation_x(-self.pitch.unwrap_or(shape.usual_pitch()))
            * Vec3::Z
    }

    pub fn eye(&self, shape: Shape) -> Vec3 {
        let fitted = 1.1 * shape.radius().min(1.3) / (ANGLE_OF_VIEW / 2.0).sin();
        self.target + self.backwards(shape) * fitted / self.zoom
    }

    pub(super) fn view_projection(&self, shape: Shape, aspect: f32) -> Mat4 {
        // A flat shape is wider than it is high, and so can fill a wide picture.
        let widest = if matches!(shape, Shape::Plane | Shape::Terrain) { 1.25 } else { 1.0 };
        let vertical = 2.0 * ((ANGLE_OF_VIEW / 2.0).tan() / aspect.min(widest)).atan();
        Mat4::perspective_rh(vertical, aspect, 0.05, 40.0)
            * Mat4::look_at_rh(self.eye(shape), self.target, Vec3::Y)
    }

    /// Towards the sun.
    pub fn sun(&self, environment: Environment) -> Vec3 {
        let height =
            self.sun_height.unwrap_or(environment.usual_sun_height()).clamp(-89.0, 89.0).to_radians();
        Quat::from_rotation_y(self.sun_angle.to_radians()) * Quat::from_rotation_x(-height) * Vec3::Z
    }
}
