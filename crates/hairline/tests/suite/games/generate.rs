//! Makes up games: slopes, steps and ledges, with platforms, machines, crates
//! and heroes.

use hairline::{Response, TurnResponse};
use hairline_oracle::random::Rng;

use super::scene::{
    Actor, COLUMN, COLUMNS, Extras, Form, Game, HEIGHT, Hero, Role, TerrainForm, View, WIDTH,
};

/// Makes choices from a fuzzer's bytes while they last, and then from a seed.
pub struct Dice<'a> {
    bytes: &'a [u8],
    rng: Rng,
}

impl<'a> Dice<'a> {
    pub fn new(bytes: &'a [u8], seed: u64) -> Self {
        Self {
            bytes,
            rng: Rng::with_seed(seed),
        }
    }

    fn byte(&mut self) -> u8 {
        self.bytes
            .split_off_first()
            .copied()
            .unwrap_or_else(|| self.rng.u8(..))
    }

    pub fn below(&mut self, count: usize) -> usize {
        usize::from(self.byte()) % count
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        let share = f32::from(u16::from_le_bytes([self.byte(), self.byte()])) / 65_535.0;
        low + (high - low) * share
    }

    /// Whole numbers make exact fits and ties, and the rest make rounding.
    fn length(&mut self, low: f32, high: f32) -> f32 {
        let length = self.between(low, high);
        if self.one_in(2) {
            length.round()
        } else {
            length
        }
    }
}

/// Makes up an actor's form and role, and whether it is one-way.
type Maker = fn(&mut Dice) -> (Form, Role, bool);

pub fn game(dice: &mut Dice) -> Game {
    let mut game = plain_game(dice);
    game.separation_rounds = dice.pick(&[None, Some(1), Some(4)]);
    for actor in &mut game.actors {
        actor.extras = Extras {
            corner_correction: dice.pick(&[0.0, 0.0, 1.0, 4.0]),
            is_ghost: dice.one_in(6),
            is_armed: dice.one_in(6),
        };
    }
    game
}

/// A game with no options and no attachments.
pub fn plain_game(dice: &mut Dice) -> Game {
    let view = View {
        scale: dice.pick(&[1.0, 1.0, 0.07, 3.0]),
        degrees: dice.pick(&[0.0, 0.0, 0.0, 180.0, 90.0, 33.0]),
        origin: dice.pick(&[
            [0.0, 0.0],
            [0.0, 0.0],
            [-160.0, -60.0],
            [20_000.0, -9_000.0],
        ]),
        signs: [1.0; 2],
        terrain: dice.pick(&[
            TerrainForm::Polygon,
            TerrainForm::Bodies,
            TerrainForm::Grid,
            TerrainForm::Polyline,
        ]),
        inserts_backwards: false,
    };
    let mut game = Game {
        terrain: terrain(dice),
        actors: Vec::new(),
        frames: 300,
        separation_rounds: None,
        view,
    };
    let casts: [(Maker, usize); 5] = [
        (platform, 4),
        (machine, 4),
        (hero, 3),
        (crate_, 5),
        (loose_body, 3),
    ];
    for (make, most) in casts {
        for _ in 0..=dice.below(most) {
            let (form, role, is_one_way) = make(dice);
            let seed = u64::from(dice.byte()) << 8 | game.actors.len() as u64;
            if let Some(at) = (0..8).find_map(|_| free_place(dice, &game, form)) {
                game.actors.push(Actor {
                    form,
                    at,
                    role,
                    is_one_way,
                    seed,
                    extras: Extras::default(),
                });
            }
        }
    }
    game
}

fn terrain(dice: &mut Dice) -> Vec<[f32; 2]> {
    let mut columns = Vec::new();
    let mut height = 60.0;
    while columns.len() < COLUMNS {
        // Each feature repeats a riser and then a tread, which may slope.
        let (count, riser, tread, slope) = match dice.below(6) {
            0 | 1 => (1, 0.0, 4 + dice.below(12), 0.0),
            2 => (1, 0.0, 2 + dice.below(8), dice.pick(&[1.0, 2.0, 4.0])),
            3 => (1, 0.0, 1 + dice.below(3), 8.0),
            4 => (
                2 + dice.below(4),
                dice.pick(&[1.0, 2.0, 4.0]),
                1 + dice.below(3),
                0.0,
            ),
            _ => (1, dice.pick(&[3.0, 6.0, 16.0]), 4 + dice.below(4), 0.0),
        };
        let goes_up = if (50.0..90.0).contains(&height) {
            dice.one_in(2)
        } else {
            height < 60.0
        };
        let sign = if goes_up { 1.0 } else { -1.0 };
        for _ in 0..count {
            height += sign * riser;
            for _ in 0..tread {
                columns.push([height, height + sign * slope]);
                height += sign * slope;
            }
        }
    }
    columns.truncate(COLUMNS);
    columns
}

fn platform(dice: &mut Dice) -> (Form, Role, bool) {
    let width = dice.length(24.0, 96.0);
    match dice.below(6) {
        0 => (
            Form::Box(dice.length(4.0, 40.0), dice.length(2.0, 20.0)),
            Role::Sensor,
            false,
        ),
        1 => (Form::Peak(width, width / 4.0), Role::Scenery, true),
        2 => (Form::Box(width, 0.0), Role::Scenery, !dice.one_in(3)),
        _ => (
            Form::Box(width, dice.length(2.0, 8.0)),
            Role::Scenery,
            !dice.one_in(3),
        ),
    }
}

fn machine(dice: &mut Dice) -> (Form, Role, bool) {
    let plank = Form::Box(dice.length(32.0, 96.0), dice.pick(&[0.0, 4.0, 8.0]));
    let period = 10 + dice.below(50) as u32;
    let speed = dice.pick(&[0.1, 0.7, 1.0, 2.3]) * dice.pick(&[1.0, -1.0]);
    let lift = |velocity| Role::Lift { velocity, period };
    match dice.below(7) {
        0 | 1 => (plank, lift([0.0, speed]), dice.one_in(2)),
        2 => (
            plank,
            lift([speed, dice.pick(&[0.0, 0.0, 0.4])]),
            dice.one_in(2),
        ),
        3 => (
            plank,
            Role::Swing {
                radians: 0.4 * speed.signum() / period as f32,
                period,
            },
            dice.one_in(3),
        ),
        4 => (
            plank,
            Role::Swing {
                radians: 0.05 * speed,
                period: 1000,
            },
            false,
        ),
        // A ram and a press.
        5 => (
            Form::Box(dice.pick(&[0.0, 2.0, 16.0]), 48.0),
            Role::Lift {
                velocity: [8.0 * speed, 0.0],
                period: 8,
            },
            false,
        ),
        _ => (Form::Box(48.0, 16.0), lift([0.0, -speed.abs()]), false),
    }
}

fn hero(dice: &mut Dice) -> (Form, Role, bool) {
    let width = dice.length(8.0, 16.0);
    let height = width + dice.pick(&[0.0, 4.0, 12.0]);
    let form = dice.pick(&[
        Form::Box(width, height),
        Form::Box(width, height),
        Form::Capsule(width, height),
        Form::Mushroom(width, height),
    ]);
    let hero = Hero {
        speed: dice.pick(&[0.0009, 0.3, 1.0, 2.0, 3.7, 8.0]),
        step_height: dice.pick(&[0.0, 2.0, 4.0, 4.0]),
        pushes: dice.one_in(2),
        snaps: !dice.one_in(6),
    };
    (form, Role::Hero(hero), false)
}

fn crate_(dice: &mut Dice) -> (Form, Role, bool) {
    let side = dice.length(6.0, 16.0);
    let form = if dice.one_in(4) {
        Form::Capsule(side, side)
    } else {
        Form::Box(side, side)
    };
    (
        form,
        Role::Crate {
            resists: dice.one_in(8),
        },
        false,
    )
}

fn loose_body(dice: &mut Dice) -> (Form, Role, bool) {
    let size = dice.length(2.0, 14.0);
    let speed = dice.pick(&[0.5, 3.0, 12.0, 60.0]);
    let solid = dice.pick(&[
        Form::Capsule(size, size),
        Form::Box(size, size + 3.0),
        Form::Mushroom(size + 4.0, 12.0),
    ]);
    let any = dice.pick(&[solid, solid, Form::Box(0.0, 0.0), Form::Box(size, 0.0)]);
    let (form, role) = match dice.below(4) {
        0 => (
            solid,
            Role::Pusher {
                speed,
                is_sensor: dice.one_in(6),
            },
        ),
        1 => (
            Form::Box(2.0 * size, 4.0),
            Role::Spinner {
                radians: dice.between(-0.4, 0.4),
                response: dice.pick(&[TurnResponse::Stop, TurnResponse::PushClear]),
            },
        ),
        _ => (
            any,
            Role::Ball {
                speed,
                response: dice.pick(&[
                    Response::Slide,
                    Response::Slide,
                    Response::Stop,
                    Response::Bounce,
                ]),
            },
        ),
    };
    (form, role, false)
}

/// Somewhere in the open, often just above another actor.
fn free_place(dice: &mut Dice, game: &Game, form: Form) -> Option<[f32; 2]> {
    let [half_width, half_height] = form.size().map(|length| length / 2.0 + 1.0);
    let mut x = dice.length(0.0, WIDTH);
    let mut bottom = 0.0f32;
    if !game.actors.is_empty() && dice.one_in(2) {
        let below = &game.actors[dice.below(game.actors.len())];
        x = below.at[0] + dice.length(-8.0, 8.0);
        bottom = below.at[1] + below.form.size()[1] / 2.0;
    }
    if x - half_width < COLUMN || x + half_width > WIDTH - COLUMN {
        return None;
    }
    let columns = ((x - half_width) / COLUMN) as usize..=((x + half_width) / COLUMN) as usize;
    for height in game.terrain[columns].as_flattened() {
        bottom = bottom.max(*height);
    }
    let y = bottom + half_height + dice.length(1.0, 30.0);
    let is_apart = |other: &Actor| {
        let [width, height] = other.form.size();
        (x - other.at[0]).abs() > half_width + width / 2.0
            || (y - other.at[1]).abs() > half_height + height / 2.0
    };
    (y + half_height < HEIGHT - COLUMN && game.actors.iter().all(is_apart)).then_some([x, y])
}
