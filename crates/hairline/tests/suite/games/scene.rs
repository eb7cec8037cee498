//! A game as plain data, which can be printed, cut down and seen in other ways.
//! Its own coordinates have y up.

use hairline::{Body, Facing, Pose, Response, Shape, TileGrid, TurnResponse, Vec2};

/// The width of a column of the terrain.
pub const COLUMN: f32 = 4.0;
pub const COLUMNS: usize = 80;
pub const WIDTH: f32 = COLUMN * COLUMNS as f32;
/// The height of the roof. The terrain reaches down to 0.
pub const HEIGHT: f32 = 256.0;

#[derive(Clone, Debug)]
pub struct Game {
    /// The heights of each column's left and right ends.
    pub terrain: Vec<[f32; 2]>,
    pub actors: Vec<Actor>,
    pub frames: u32,
    /// The limit for each separation, if there is one.
    pub separation_rounds: Option<u32>,
    pub view: View,
}

/// How a game is put into a world. None of this should change what happens.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub scale: f32,
    pub degrees: f32,
    pub origin: [f32; 2],
    /// Applied last: −1 for an axis that is mirrored.
    pub signs: [f32; 2],
    pub terrain: TerrainForm,
    pub inserts_backwards: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TerrainForm {
    Polygon,
    Bodies,
    Grid,
    Polyline,
}

#[derive(Clone, Debug)]
pub struct Actor {
    pub form: Form,
    pub at: [f32; 2],
    pub role: Role,
    pub is_one_way: bool,
    /// Decides its input in every frame.
    pub seed: u64,
    pub extras: Extras,
}

/// The options that an actor moves with, and what it carries.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    pub corner_correction: f32,
    /// Whether a filter lets it through the movable bodies, if it shoves none.
    pub is_ghost: bool,
    /// Whether it carries a shield that overlaps it, with a sensor on that.
    pub is_armed: bool,
}

/// A shape, by its width and height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Box(f32, f32),
    Capsule(f32, f32),
    /// A concave body: a box with a hat that is twice as wide.
    Mushroom(f32, f32),
    Peak(f32, f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Scenery,
    Sensor,
    /// Goes back and forth by this much a frame, and turns round every `period`
    /// frames.
    Lift {
        velocity: [f32; 2],
        period: u32,
    },
    /// The same, turning.
    Swing {
        radians: f32,
        period: u32,
    },
    Hero(Hero),
    /// Falls by a walker of its own.
    Crate {
        resists: bool,
    },
    Ball {
        speed: f32,
        response: Response,
    },
    Pusher {
        speed: f32,
        is_sensor: bool,
    },
    Spinner {
        radians: f32,
        response: TurnResponse,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hero {
    pub speed: f32,
    pub step_height: f32,
    pub pushes: bool,
    pub snaps: bool,
}

impl Form {
    pub fn size(self) -> [f32; 2] {
        let (Self::Box(width, height)
        | Self::Capsule(width, height)
        | Self::Mushroom(width, height)
        | Self::Peak(width, height)) = self;
        [width, height]
    }

    pub fn crouched(self) -> Self {
        match self {
            Self::Box(width, height) => Self::Box(width, height / 2.0),
            Self::Capsule(width, height) => Self::Capsule(width, width.max(height / 2.0)),
            Self::Mushroom(width, height) => Self::Mushroom(width, height / 2.0),
            Self::Peak(..) => self,
        }
    }

    fn shape(self) -> Shape {
        let [x, y] = self.size().map(|length| length / 2.0);
        let shape = match self {
            Self::Box(..) => Shape::convex_hull([[-x, -y], [x, -y], [x, y], [-x, y]]),
            Self::Capsule(..) => Shape::capsule([0.0, x - y], [0.0, y - x], x),
            Self::Mushroom(..) => {
                let stem = Shape::rect_from_corners([-x / 2.0, -y], [x / 2.0, y / 2.0]).unwrap();
                let hat = Shape::rect_from_corners([-x, y / 2.0], [x, y]).unwrap();
                Shape::compound([stem.at(Pose::IDENTITY), hat.at(Pose::IDENTITY)])
            }
            Self::Peak(..) => Shape::polygon([[-x, -y], [x, -y], [0.0, y]]),
        };
        shape.unwrap()
    }
}

impl View {
    fn rotation(&self) -> Pose {
        Pose::from_degrees([0.0; 2], self.degrees)
    }

    fn mirrored(&self, vector: Vec2) -> Vec2 {
        Vec2::new(vector.x * self.signs[0], vector.y * self.signs[1])
    }

    pub fn vector(&self, vector: [f32; 2]) -> Vec2 {
        self.mirrored(self.rotation().to_world(vector) * self.scale)
    }

    pub fn radians(&self, radians: f32) -> f32 {
        radians * self.signs[0] * self.signs[1]
    }

    pub fn pose(&self, at: [f32; 2]) -> Pose {
        let position = self.vector(at) + self.mirrored(Vec2::from(self.origin) * self.scale);
        Pose::from_cos_sin(
            position,
            self.rotation().cos(),
            self.radians(self.rotation().sin()),
        )
    }

    /// Takes a position to the unmirrored view at scale 1.
    pub fn plain(&self, position: Vec2) -> Vec2 {
        self.mirrored(position) * (1.0 / self.scale)
    }

    fn factors(&self) -> [f32; 2] {
        self.signs.map(|sign| sign * self.scale)
    }

    pub fn shape(&self, form: Form) -> Shape {
        form.shape().scaled(self.factors()).unwrap()
    }

    pub fn body(&self, actor: &Actor) -> Body {
        let shape = self.shape(actor.form);
        let body = match actor.role {
            Role::Scenery => Body::fixed(shape),
            Role::Sensor => Body::fixed(shape).sensor(),
            Role::Lift { .. } | Role::Swing { .. } => Body::kinematic(shape),
            Role::Crate { resists: true } => Body::new(shape).resisting(),
            Role::Pusher {
                is_sensor: true, ..
            } => Body::new(shape).sensor(),
            _ => Body::new(shape),
        };
        let top = if self.signs[1] > 0.0 {
            Facing::PlusY
        } else {
            Facing::MinusY
        };
        let body = body.at(self.pose(actor.at));
        if actor.is_one_way {
            body.one_way(top)
        } else {
            body
        }
    }

    /// The terrain's bodies.
    pub fn ground(&self, terrain: &[[f32; 2]]) -> Vec<Body> {
        let scaled = |[x, y]: [f32; 2]| [x * self.factors()[0], y * self.factors()[1]];
        let mut outline = Vec::new();
        for (column, [left, right]) in terrain.iter().enumerate() {
            let x = column as f32 * COLUMN;
            outline.extend([[x, *left], [x + COLUMN, *right]].map(scaled));
        }
        let shapes = match self.terrain {
            TerrainForm::Grid => return vec![self.grid(terrain)],
            TerrainForm::Polygon => {
                outline.extend([[WIDTH, 0.0], [0.0, 0.0]].map(scaled));
                vec![Shape::polygon(outline)]
            }
            TerrainForm::Polyline => {
                outline.dedup();
                vec![Shape::polyline(outline)]
            }
            TerrainForm::Bodies => {
                let column = |top: &[[f32; 2]]| {
                    Shape::polygon([top[0], top[1], [top[1][0], 0.0], [top[0][0], 0.0]])
                };
                outline.chunks(2).map(column).collect()
            }
        };
        let place = |shape: Result<Shape, _>| Body::fixed(shape.unwrap()).at(self.pose([0.0; 2]));
        shapes.into_iter().map(place).collect()
    }

    /// One row of tall cells, each with a tile of its own.
    fn grid(&self, terrain: &[[f32; 2]]) -> Body {
        let [is_mirrored, is_flipped] = self.signs.map(|sign| sign < 0.0);
        let cell = [COLUMN * self.scale, HEIGHT * self.scale];
        let mut grid = TileGrid::new([COLUMNS as u32, 1], cell).unwrap();
        for (column, [left, right]) in terrain.iter().enumerate() {
            let corners =
                [[0.0, 0.0], [COLUMN, 0.0], [COLUMN, *right], [0.0, *left]].map(|[x, y]| {
                    let x = if is_mirrored { COLUMN - x } else { x };
                    let y = if is_flipped { HEIGHT - y } else { y };
                    [x * self.scale, y * self.scale]
                });
            let tile = grid.add_tile(Shape::polygon(corners).unwrap()).unwrap();
            let index = if is_mirrored {
                COLUMNS - 1 - column
            } else {
                column
            };
            grid.set([index as u32, 0], tile).unwrap();
        }
        let first_corner = [
            WIDTH * f32::from(is_mirrored),
            HEIGHT * f32::from(is_flipped),
        ];
        Body::fixed(grid.into()).at(self.pose(first_corner))
    }

    /// The thin walls and the roof that close the level.
    pub fn enclosure(&self) -> [Body; 3] {
        let wall = Form::Box(4.0, 2.0 * HEIGHT);
        let roof = Form::Box(2.0 * WIDTH, 4.0);
        [
            (wall, [0.0, HEIGHT / 2.0]),
            (wall, [WIDTH, HEIGHT / 2.0]),
            (roof, [WIDTH / 2.0, HEIGHT]),
        ]
        .map(|(form, at)| Body::fixed(self.shape(form)).at(self.pose(at)))
    }
}
