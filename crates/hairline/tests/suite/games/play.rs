//! Plays a game, and has each call judged.

use hairline::{
    Body, BodyId, BodyKind, Crush, Filter, Motion, MoveOptions, Response, SeparateOptions, Vec2,
    Walker, World,
};
use hairline_oracle::rough::{Convex, Vector};

use super::armour::Armour;
use super::census::{Census, Item};
use super::generate::Dice;
use super::rules::{Call, Verdict};
use super::scene::{Actor, Game, HEIGHT, Hero, Role, WIDTH};
use super::walker_rules::{Input, Terrain, Watch, has_solid_underfoot};

const GRAVITY: f32 = 0.5;
const JUMP_SPEED: f32 = 7.0;

/// Sixteen ulps, as a share of a coordinate.
const SLACK: f64 = 16.0 * f32::EPSILON as f64;

/// How often each kind of thing happened, to show that the games are not idle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub calls: u64,
    pub shoves: u64,
    pub crushes: u64,
    pub escapes: u64,
    pub rides: u64,
    pub drops: u64,
    pub nudges: u64,
    pub encounters: u64,
    pub cut_short: u64,
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.calls += other.calls;
        self.shoves += other.shoves;
        self.crushes += other.crushes;
        self.escapes += other.escapes;
        self.rides += other.rides;
        self.drops += other.drops;
        self.nudges += other.nudges;
        self.encounters += other.encounters;
        self.cut_short += other.cut_short;
    }
}

/// A game in progress.
pub struct Playing<'a> {
    game: &'a Game,
    world: World,
    census: Census,
    terrain: Terrain,
    players: Vec<Player>,
    armour: Armour,
    /// The actor whose turn it is, if that passes through movable bodies.
    ghost: Option<BodyId>,
    /// Pairs of a walker and a platform that it is dropping through.
    dropping: Vec<[BodyId; 2]>,
    frame: u32,
    pub tally: Tally,
}

/// What the game keeps for an actor.
struct Player {
    id: BodyId,
    walker: Walker,
    watch: Watch,
    rise: f32,
    is_crouched: bool,
}

/// Plays a game to its end. If a rule is broken, it panics with the smallest
/// game that breaks one.
pub fn play_or_panic(game: &Game) -> Tally {
    play(game).unwrap_or_else(|fault| {
        let rule = fault.split(':').next().unwrap_or_default();
        let small = shrink(game.clone(), |game| {
            play(game).is_err_and(|fault| fault.starts_with(rule))
        });
        panic!("{}\n{small:?}", play(&small).unwrap_err())
    })
}

pub fn play(game: &Game) -> Result<Tally, String> {
    let mut playing = Playing::new(game);
    for _ in 0..game.frames {
        playing.play_frame()?;
    }
    Ok(playing.tally)
}

/// Takes away actors, and then frames, for as long as the game still `fails`.
pub fn shrink(mut game: Game, fails: impl Fn(&Game) -> bool) -> Game {
    for index in (0..game.actors.len()).rev() {
        let mut smaller = game.clone();
        smaller.actors.remove(index);
        if fails(&smaller) {
            game = smaller;
        }
    }
    let frames: Vec<u32> = (0..game.frames).collect();
    game.frames = frames.partition_point(|&frames| {
        !fails(&Game {
            frames,
            ..game.clone()
        })
    }) as u32;
    game
}

impl<'a> Playing<'a> {
    pub fn new(game: &'a Game) -> Self {
        let view = &game.view;
        let mut bodies: Vec<_> = game.actors.iter().map(|actor| view.body(actor)).collect();
        bodies.extend(view.enclosure());
        let first_of_ground = bodies.len();
        bodies.extend(view.ground(&game.terrain));
        if view.inserts_backwards {
            bodies.reverse();
        }
        let mut world = World::new();
        let mut ids: Vec<BodyId> = bodies
            .into_iter()
            .map(|body| world.insert(body).unwrap())
            .collect();
        if view.inserts_backwards {
            ids.reverse();
        }

        let armour = Armour::new(&mut world, game, &ids);

        let farthest = Vector::of(view.origin).length() + f64::from(WIDTH + HEIGHT);
        Self {
            game,
            census: Census::new(&world, SLACK * farthest * f64::from(view.scale)),
            world,
            players: game
                .actors
                .iter()
                .zip(&ids)
                .map(|(actor, &id)| Player::new(game, actor, id))
                .collect(),
            terrain: Terrain::new(game, ids.split_off(first_of_ground)),
            armour,
            ghost: None,
            dropping: Vec::new(),
            frame: 0,
            tally: Tally::default(),
        }
    }

    /// A length that rounding can account for, as seen without the view's
    /// scale.
    pub fn slack(&self) -> f32 {
        self.census.slack as f32 / self.game.view.scale
    }

    /// Where the actors are, as seen without the view's mirror and scale.
    pub fn positions(&self) -> Vec<Vec2> {
        let position =
            |player: &Player| self.game.view.plain(self.census[player.id].body.position());
        self.players.iter().map(position).collect()
    }

    pub fn play_frame(&mut self) -> Verdict {
        for (index, actor) in self.game.actors.iter().enumerate() {
            let id = self.players[index].id;
            self.act(index, actor)
                .map_err(|fault| format!("{fault}\nin frame {}, by {id}", self.frame))?;
        }
        self.frame += 1;
        Ok(())
    }

    /// Dice that give an actor the same numbers for `frames` frames on end.
    fn dice(&self, actor: &Actor, frames: u32) -> Dice<'static> {
        let spell = u64::from(self.frame / frames) << 8 | u64::from(frames);
        Dice::new(
            &[],
            (actor.seed << 32 | spell).wrapping_mul(0x9e37_79b9_7f4a_7c15),
        )
    }

    fn act(&mut self, index: usize, actor: &Actor) -> Verdict {
        let view = self.game.view;
        let id = self.players[index].id;
        let way = |period: u32| {
            if (self.frame / period).is_multiple_of(2) {
                1.0
            } else {
                -1.0
            }
        };
        let mut dice = self.dice(actor, 16);
        // Mostly down, which is where the other bodies are.
        let heading = [dice.between(-1.0, 1.0), dice.between(-1.0, 0.4)];
        let velocity = |speed: f32| view.vector(heading.map(|share| share * speed));
        let shoves = matches!(
            actor.role,
            Role::Lift { .. }
                | Role::Swing { .. }
                | Role::Pusher { .. }
                | Role::Hero(Hero { pushes: true, .. })
        );
        self.ghost = (actor.extras.is_ghost && !shoves).then_some(id);
        let correction = actor.extras.corner_correction * view.scale;
        match actor.role {
            Role::Scenery | Role::Sensor => Ok(()),
            Role::Lift { velocity, period } => self.push(
                id,
                view.vector(velocity.map(|speed| speed * way(period)))
                    .into(),
                correction,
            ),
            Role::Swing { radians, period } => self.push(
                id,
                Motion::new([0.0; 2], view.radians(radians * way(period))),
                correction,
            ),
            Role::Pusher { speed, .. } => self.push(id, velocity(speed).into(), correction),
            Role::Ball { speed, response } => {
                self.move_by(id, velocity(speed), response, correction)
            }
            Role::Spinner { radians, response } => {
                self.move_by(id, velocity(2.0), Response::Slide, correction)?;
                let filter = self.filter();
                let turned = self
                    .world
                    .turn_filtered(id, view.radians(radians), response, filter)
                    .unwrap();
                self.judge(
                    None,
                    turned.crush.as_slice(),
                    turned.is_cut_short,
                    |call, _| call.check_turn(id, view.radians(radians), &turned),
                )
            }
            Role::Crate { .. } => self.step(
                index,
                Hero {
                    speed: 0.0,
                    step_height: 0.0,
                    pushes: false,
                    snaps: true,
                },
                0.0,
            ),
            Role::Hero(hero) => {
                self.make_mischief(index, actor)?;
                let run = hero.speed * self.dice(actor, 40).pick(&[-1.0, 1.0, 0.0]);
                self.step(index, hero, run)
            }
        }
    }

    /// Takes a census after a call, and checks it by the common rules and by
    /// `more`.
    fn judge(
        &mut self,
        traced: Option<BodyId>,
        crushes: &[Crush],
        is_cut_short: bool,
        more: impl FnOnce(&Call, (&mut [Player], &Terrain)) -> Verdict,
    ) -> Verdict {
        let after = self.census.updated(&self.world, None);
        let as_seen = self
            .ghost
            .map(|ghost| [&self.census, &after].map(|census| census.seen_by_ghost(ghost)));
        let [seen_before, seen_after] = as_seen
            .as_ref()
            .map_or([&self.census, &after], |seen| seen.each_ref());
        let call = Call {
            before: seen_before,
            after: seen_after,
            up: self.up(),
            crushes,
            dropping: &self.dropping,
            traced,
        };
        call.check_bodies()?;
        self.world.update();
        call.check_encounters(&self.world.encounters())?;
        self.armour.check(&self.world, after.slack)?;
        self.tally.encounters += self.world.encounters().count() as u64;
        more(&call, (&mut self.players, &self.terrain))?;
        self.census = after;
        self.tally.calls += 1;
        self.tally.crushes += crushes.len() as u64;
        self.tally.cut_short += u64::from(is_cut_short);
        Ok(())
    }

    /// What is solid to the actor whose turn it is.
    fn filter(&self) -> Filter<'static> {
        match self.ghost {
            Some(_) => Filter::ALL.when(&|_, body: &Body| body.kind() != BodyKind::Movable),
            None => Filter::ALL,
        }
    }

    fn up(&self) -> Vector {
        Vector::of(self.game.view.vector([0.0, 1.0])).unit()
    }

    /// A shove ends a ride or a run, unless it comes from the floor. Even that
    /// ends a ghost's, which is shoved out of and against the bodies that its
    /// own moves pass.
    fn note_shoves(&mut self, pusher: BodyId, shoved: &[BodyId]) {
        self.tally.shoves += shoved.len() as u64;
        for (player, actor) in self.players.iter_mut().zip(&self.game.actors) {
            let is_ride = player.watch.floor() == Some(pusher) && !actor.extras.is_ghost;
            if shoved.contains(&player.id) && !is_ride {
                player.watch.forget();
            }
        }
    }

    fn push(&mut self, id: BodyId, motion: Motion, correction: f32) -> Verdict {
        let options = MoveOptions::new().with_corner_correction(correction);
        let pushed = self.world.push_with(id, motion, options).unwrap();
        self.tally.nudges += u64::from(pushed.moved.corrected_by.is_some());
        self.note_shoves(id, &pushed.shoved);
        let crushes = [&pushed.crush_causes[..], pushed.moved.crush.as_slice()].concat();
        self.judge(Some(id), &crushes, pushed.moved.is_cut_short, |call, _| {
            call.check_nudge(id, &pushed.moved, correction)?;
            call.check_push(id, motion, &pushed)
        })
    }

    fn move_by(&mut self, id: BodyId, delta: Vec2, response: Response, correction: f32) -> Verdict {
        let options = MoveOptions::new()
            .with_filter(self.filter())
            .with_response(response)
            .with_corner_correction(correction);
        let moved = self
            .world
            .move_all(&[(id, delta)], options)
            .unwrap()
            .remove(0);
        self.tally.nudges += u64::from(moved.corrected_by.is_some());
        self.judge(
            Some(id),
            moved.crush.as_slice(),
            moved.is_cut_short,
            |call, _| {
                call.check_report(id, &moved)?;
                call.check_nudge(id, &moved, correction)?;
                call.check_legs(id, Vector::of(delta), response, &moved)
            },
        )
    }

    fn step(&mut self, index: usize, hero: Hero, run: f32) -> Verdict {
        let view = self.game.view;
        let up = self.up();
        let filter = self.filter();
        let player = &mut self.players[index];
        let id = player.id;
        player.rise -= GRAVITY;
        let delta = view.vector([run, player.rise]);
        let input = Input {
            run: f64::from(view.radians(-run) * view.scale),
            rise: up.dot(Vector::of(delta)),
            step_height: f64::from(hero.step_height * view.scale),
            snaps: hero.snaps,
            pushes: hero.pushes,
        };
        let walked = player
            .walker
            .step_filtered(&mut self.world, delta, filter)
            .unwrap();
        self.tally.nudges += u64::from(walked.moved.corrected_by.is_some());
        if walked.is_on_floor()
            || walked.is_crushed
            || (walked.ceiling.is_some() && player.rise > 0.0)
        {
            player.rise = 0.0;
        }
        let is_riding = walked
            .floor
            .is_some_and(|floor| self.census[floor.body].body.kind() == BodyKind::Kinematic);
        self.tally.rides += u64::from(is_riding);
        self.note_shoves(id, &walked.shoved);
        self.tally.escapes += u64::from(walked.moved.freed_by.is_some());
        if input.rise > 0.0 {
            self.dropping.retain(|pair| pair[0] != id);
        }
        self.judge(
            None,
            walked.moved.crush.as_slice(),
            walked.moved.is_cut_short,
            |call, (players, terrain)| {
                call.check_nudge(id, &walked.moved, players[index].walker.corner_correction())?;
                players[index]
                    .watch
                    .check_step(call, terrain, input, &walked)
            },
        )?;
        if walked.is_on_floor() {
            self.dropping.retain(|pair| pair[0] != id);
        }
        Ok(())
    }

    /// Now and then a hero jumps, drops, crouches, stands up or dashes into
    /// whatever is there.
    fn make_mischief(&mut self, index: usize, actor: &Actor) -> Verdict {
        let view = self.game.view;
        let mut dice = self.dice(actor, 1);
        let player = &mut self.players[index];
        let id = player.id;
        let position = self.census[id].body.position();
        match dice.below(128) {
            0..4 if player.walker.is_on_floor() => player.rise = JUMP_SPEED,
            4..10 if player.walker.is_on_floor() => self.drop_through(index),
            10..12 => {
                let forms = [actor.form, actor.form.crouched()];
                let [from, to] = if player.is_crouched {
                    [forms[1], forms[0]]
                } else {
                    forms
                };
                player.is_crouched ^= true;
                let lift = view.vector([0.0, (to.size()[1] - from.size()[1]) / 2.0]);
                self.world.set_shape(id, view.shape(to)).unwrap();
                self.world.set_position(id, position + lift).unwrap();
                self.census = self.census.updated(&self.world, Some(id));
                // After a shove, being placed clear of its platform ends a
                // drop.
                if !self.players[index]
                    .watch
                    .is_in_place(&self.census, self.up())
                {
                    let census = &self.census;
                    self.dropping.retain(|&[walker, platform]| {
                        walker != id || census[id].overlaps(&census[platform])
                    });
                }
            }
            12..14 => {
                return self.dash(
                    index,
                    view.vector([dice.between(-12.0, 12.0), dice.between(-4.0, 8.0)]),
                    dice.one_in(3),
                );
            }
            _ => {}
        }
        Ok(())
    }

    /// Drops only where it is plain which platforms are underfoot.
    fn drop_through(&mut self, index: usize) {
        let up = self.up();
        let player = &mut self.players[index];
        let Some(floor) = player.watch.floor() else {
            return;
        };
        let is_near = |item: &Item| {
            !item.body.is_sensor()
                && item.is_within(
                    &self.census[player.id].parts,
                    6.0 * f64::from(self.game.view.scale),
                )
        };
        let near: Vec<BodyId> = self
            .census
            .others(player.id)
            .filter(|(_, item)| is_near(item))
            .map(|(id, _)| id)
            .collect();
        let is_sunk = self.census[player.id].overlaps(&self.census[floor]);
        if near == [floor]
            && !is_sunk
            && !self.census[floor].is_solid()
            && !has_solid_underfoot(&self.census, player.id, up)
        {
            player.walker.drop_through();
            self.dropping.push([player.id, floor]);
            self.tally.drops += 1;
        }
    }

    /// Puts a hero elsewhere, as long as its middle stays in the open.
    fn dash(&mut self, index: usize, delta: Vec2, separates: bool) -> Verdict {
        let id = self.players[index].id;
        let own = &self.census[id];
        let way = [Convex::hull(
            vec![own.middle(), own.middle() + Vector::of(delta)],
            f64::from(self.game.view.scale),
        )];
        if self
            .census
            .others(id)
            .any(|(_, item)| item.is_solid() && !item.is_movable() && item.is_within(&way, 0.0))
        {
            return Ok(());
        }
        self.world
            .set_position(id, own.body.position() + delta)
            .unwrap();
        self.census = self.census.updated(&self.world, None);
        self.players[index].watch.forget();
        self.dropping.retain(|pair| pair[0] != id);
        if !separates {
            return Ok(());
        }
        let rounds = self.game.separation_rounds;
        let options = SeparateOptions::new();
        let separated = self
            .world
            .separate_with(rounds.map_or(options, |rounds| options.with_rounds(rounds)));
        self.world.update();
        let after = self.census.updated(&self.world, None);
        let call = Call {
            before: &self.census,
            after: &after,
            up: self.up(),
            crushes: &[],
            dropping: &[],
            traced: None,
        };
        call.check_separated(&separated, rounds.is_some())?;
        call.check_encounters(&self.world.encounters())?;
        for player in &mut self.players {
            player.watch.forget();
        }
        self.census = after;
        Ok(())
    }
}

impl Player {
    fn new(game: &Game, actor: &Actor, id: BodyId) -> Self {
        let mut walker = Walker::new(id, game.view.vector([0.0, 1.0]));
        if let Role::Hero(hero) = actor.role {
            walker.set_step_height(hero.step_height * game.view.scale);
            walker.set_corner_correction(actor.extras.corner_correction * game.view.scale);
            walker.set_pushing(hero.pushes);
            walker.set_snapping(hero.snaps);
        }
        Self {
            id,
            walker,
            watch: Watch::new(id),
            rise: 0.0,
            is_crouched: false,
        }
    }
}
