//! The rules that hold for every kind of move. A fault names its rule's number.

use hairline::{
    BodyId, Crush, EncounterKind, Encounters, Motion, Moved, Pushed, Response, Separated, Turned,
};
use hairline_oracle::rough::{Convex, Vector};

use super::census::{Census, Item};

/// A contact holds a body back only if it faces the move by more than this
/// sine. Rounded corners tilt an edge by up to that.
const GLANCING: f64 = 1e-3;

/// How far a turned direction may be off: a pose's own length error of 1e-6,
/// with room for a few f32 roundings.
const TURN_ERROR: f64 = 1e-5;

pub type Verdict = Result<(), String>;

macro_rules! ensure {
    ($rule:literal, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!("rule {}: {}", $rule, format!($($message)+)));
        }
    };
}
pub(super) use ensure;

/// The world before and after one call.
pub struct Call<'a> {
    pub before: &'a Census,
    pub after: &'a Census,
    pub up: Vector,
    /// The crushes that it reported.
    pub crushes: &'a [Crush],
    /// Pairs of a body and a one-way platform that it is dropping through.
    pub dropping: &'a [[BodyId; 2]],
    /// The body whose legs are known, and are checked one by one.
    pub traced: Option<BodyId>,
}

impl Call<'_> {
    pub fn slack(&self) -> f64 {
        self.before.slack
    }

    fn is_crushed(&self, id: BodyId) -> bool {
        self.crushes.iter().any(|crush| crush.body == id)
    }

    /// Rules 1 to 4, for every body that has moved.
    pub fn check_bodies(&self) -> Verdict {
        for id in self.after.moved_since(self.before) {
            let is_driver = !self.after[id].is_movable();
            for (other, item) in self.after.others(id) {
                match (is_driver, item.is_movable()) {
                    _ if item.body.is_sensor() => {}
                    (true, true) => self.check_pair(other, id)?,
                    (true, false) => {}
                    (false, _) => self.check_pair(id, other)?,
                }
            }
            if !is_driver && self.traced != Some(id) {
                self.check_way(id, self.after[id].middle())?;
            }
        }
        self.crushes
            .iter()
            .try_for_each(|crush| self.check_crush(crush))
    }

    fn check_pair(&self, id: BodyId, other: BodyId) -> Verdict {
        let Self { before, after, .. } = *self;
        if self.is_crushed(id)
            && !after[other].is_movable()
            && after[other].body.pose() != before[other].body.pose()
        {
            return Ok(());
        } else if after[other].body.solid_side().is_some() {
            return self.check_one_way(id, other);
        }
        if after[id].overlaps(&after[other]) {
            ensure!(
                1,
                before[id].overlaps(&before[other]),
                "{id} has got into {other}"
            );
        } else if !after[other].is_movable()
            && after[other].body.pose() != before[other].body.pose()
            && !before[id].overlaps(&before[other])
        {
            let start = carried(before[id].middle(), &before[other], &after[other]);
            let is_ahead =
                after.is_open(start, after[id].middle(), self.size(id), &[&after[other]]);
            ensure!(1, is_ahead, "{other} has gone through {id}");
        }
        Ok(())
    }

    fn check_one_way(&self, id: BodyId, platform: BodyId) -> Verdict {
        let Self { before, after, .. } = *self;
        let was_on_top = self.is_held(&before[id], Vector::default(), &before[platform], true)
            && !before[id].overlaps(&before[platform]);
        let is_held = was_on_top
            && is_over(&after[id].parts, &after[platform])
            && !self.is_passing(id, platform);
        // A long way, or a way out of an overlap, may lead round the platform's
        // end.
        let may_go_round = || {
            let travel = (after[id].position() - before[id].position()).length();
            let detour = if before.is_clear(id) {
                0.0
            } else {
                self.size(id)
            };
            let shift = self.up.perp() * (travel + detour);
            let is_over_after = |shift| is_over(&before[id].swept(shift, shift), &before[platform]);
            let has_room = is_over_after(shift) && is_over_after(-shift);
            travel + detour >= self.size(id) && !has_room
        };
        if is_held && self.traced != Some(id) && !may_go_round() {
            let facing = self.facing(
                &after[id],
                Vector::default(),
                &after[platform],
                after.hair(),
            );
            let is_on_top =
                facing.is_some_and(|facing| facing > 0.0) && !after[id].overlaps(&after[platform]);
            ensure!(4, is_on_top, "{id} has sunk into the one-way {platform}");
        }
        Ok(())
    }

    /// Whether a body is on its way through a one-way platform, or through one
    /// that is joined to it.
    pub fn is_passing(&self, id: BodyId, platform: BodyId) -> bool {
        self.before.others(id).any(|(other, item)| {
            item.body.solid_side().is_some()
                && item.is_within(&self.before[platform].parts, self.slack())
                && (self.before[id].overlaps(item) || self.dropping.contains(&[id, other]))
        })
    }

    /// Whether a one-way platform has to hold a body that is shifted by
    /// `shift`. Two thin bodies that touch exactly have no sides.
    pub fn is_held(&self, body: &Item, shift: Vector, platform: &Item, is_exact: bool) -> bool {
        let lift = match (is_exact, body.is_thin() && platform.is_thin()) {
            (true, false) => self.before.hair(),
            (true, true) => -self.before.hair(),
            (false, _) => -self.slack(),
        };
        self.facing(body, shift, platform, lift)
            .is_some_and(|facing| facing > 0.2)
    }

    /// How far the gap between a shifted body and a one-way platform faces the
    /// solid side, once the body is lifted. `None` if it is sunk, or is not
    /// over the platform.
    pub fn facing(&self, body: &Item, shift: Vector, platform: &Item, lift: f64) -> Option<f64> {
        let across = Vector::of(platform.body.pose().direction()).perp();
        let side = across * across.dot(self.up).signum();
        let parts = body.swept(shift + side * lift, shift + side * lift);
        let gaps = platform.gaps_to(&parts, f64::INFINITY);
        let facing = gaps
            .iter()
            .map(|(_, normal)| normal.dot(side))
            .fold(1.0, f64::min);
        (is_over(&body.swept(shift, shift), platform) && gaps.iter().all(|(gap, _)| *gap > 0.0))
            .then_some(facing)
    }

    pub fn size(&self, id: BodyId) -> f64 {
        let length = |axis| {
            let [low, high] = self.after[id].span(axis);
            high - low
        };
        length(self.up).max(length(self.up.perp())) + self.slack()
    }

    /// The middle of a body has crossed no wall on its way to `end`, unless it
    /// began in one.
    pub fn check_way(&self, id: BodyId, end: Vector) -> Verdict {
        let start = self.before[id].middle();
        let at_start = [Convex::hull(vec![start], 0.0)];
        // A middle that is on the surface of a wall may count as in it or not.
        let margin = if self.before.is_clear(id) {
            -self.slack()
        } else {
            self.slack()
        };
        let mut walls = Vec::new();
        for (other, item) in self.after.others(id) {
            // A pusher that has not moved may still put a crushed body back on
            // its side.
            let is_still =
                item.body.pose() == self.before[other].body.pose() && self.traced != Some(other);
            if item.is_solid()
                && !item.is_movable()
                && is_still
                && !item.is_within(&at_start, margin)
            {
                walls.push(item);
            }
        }
        if !self.after.is_open(start, end, self.size(id), &walls) {
            ensure!(1, !self.before.is_clear(id), "{id} has crossed a wall");
            ensure!(
                2,
                false,
                "{id} has left one body through another, from {start:?} to {end:?}"
            );
        }
        Ok(())
    }

    fn check_crush(&self, crush: &Crush) -> Verdict {
        let Crush {
            body,
            pressed_by,
            blocked_by,
            ..
        } = *crush;
        let after = self.after;
        if after[pressed_by].body.pose() != self.before[pressed_by].body.pose()
            && !after[pressed_by].is_movable()
        {
            ensure!(
                3,
                !after[blocked_by].is_movable(),
                "{crush:?} is blocked by what can yield"
            );
            // A ram that has gone right through a body can have scattered the
            // chain since.
            let is_past = !after[body].overlaps(&after[pressed_by])
                && after
                    .moved_since(self.before)
                    .iter()
                    .any(|id| ![body, pressed_by].contains(id));
            ensure!(
                3,
                self.chain_from(body, None).contains(&blocked_by) || is_past,
                "{crush:?} has no chain to its blocker"
            );
        } else {
            let is_caught = !after.is_clear(body) || after.is_on_seam(body);
            ensure!(3, is_caught, "{crush:?} overlaps nothing");
        }
        Ok(())
    }

    /// The bodies that a chain of contacts leads to, through movable bodies.
    /// With a `direction`, only contacts that resist a push that way count.
    fn chain_from(&self, first: BodyId, direction: Option<Vector>) -> Vec<BodyId> {
        let mut reached = vec![first];
        let mut pushed = vec![(first, direction)];
        let mut next = 0;
        while let Some(&(id, direction)) = pushed.get(next) {
            for (other, item) in self
                .after
                .others(id)
                .filter(|(_, item)| !item.body.is_sensor())
            {
                for (_, normal) in item.gaps_to(&self.after[id].parts, self.slack()) {
                    // A crushed body is held in every direction, and the end of
                    // a thin one has any normal.
                    let own = &self.after[id];
                    let is_contact = !(item.overlaps(own) || item.is_thin() || own.is_thin());
                    if is_contact
                        && direction.is_some_and(|direction| normal.dot(direction) > -GLANCING)
                    {
                        continue;
                    }
                    reached.push(other);
                    let link = (other, direction.map(|_| -normal));
                    if item.is_movable() && !pushed.contains(&link) {
                        pushed.push(link);
                    }
                }
            }
            next += 1;
        }
        reached
    }

    /// Rule 9: a body that has held a pusher back cannot yield, or leans on one
    /// that cannot.
    pub fn check_blocker(&self, blocker: BodyId, normal: Vector) -> Verdict {
        let is_firm =
            |id: &BodyId| !self.after[*id].is_movable() || self.after[*id].body.is_resisting();
        ensure!(
            9,
            self.chain_from(blocker, Some(-normal)).iter().any(is_firm),
            "{blocker} could have given way"
        );
        Ok(())
    }

    /// Rules 2 and 8, for what any mover reports.
    pub fn check_report(&self, id: BodyId, moved: &Moved) -> Verdict {
        let own = &self.before[id];
        let slack = self.slack();
        ensure!(
            8,
            moved.position == self.after[id].body.position(),
            "{id} is not where it is said to be"
        );
        if moved.crush.is_some() {
            ensure!(
                2,
                moved.position == own.body.position(),
                "{id} has moved, and is stuck"
            );
        } else {
            ensure!(
                2,
                self.after.is_clear_but_for_rounding(id),
                "{id} is left in overlap, and does not say so"
            );
        }
        for hit in &moved.hits {
            let shift = Vector::of(hit.hit.position) - own.position();
            let is_real = self.after[hit.body].is_within(&own.swept(shift, shift), slack);
            ensure!(8, is_real, "{id} does not touch at {hit:?}");
        }
        for (sensor, item) in self
            .after
            .others(id)
            .filter(|(_, item)| item.body.is_sensor())
        {
            let is_inside = item.is_within(&self.after[id].parts, -slack);
            ensure!(
                8,
                !is_inside || moved.sensors.contains(&sensor),
                "{id} has missed the sensor {sensor}"
            );
            let is_met = moved.sensors.contains(&sensor);
            let expected = [own, &self.after[id]].map(|body| is_met && !body.is_in(item));
            let listed = [&moved.entered, &moved.exited].map(|list| list.contains(&sensor));
            ensure!(
                8,
                listed == expected,
                "{id} has entered and exited {sensor} as {listed:?}"
            );
        }
        Ok(())
    }

    /// Rule 8: for each body that has moved, its entries and exits add up to
    /// whether it is in a sensor.
    pub fn check_encounters(&self, encounters: &Encounters) -> Verdict {
        let moved = self.after.moved_since(self.before);
        for &id in &moved {
            for (sensor, item) in self.after.others(id) {
                if !item.body.is_sensor() || moved.contains(&sensor) {
                    continue;
                }
                let mut is_inside = self.before[id].is_in(item);
                for met in encounters
                    .clone()
                    .filter(|met| [met.mover, met.target] == [id, sensor])
                {
                    let is_entry = met.kind == EncounterKind::Entered;
                    ensure!(8, is_entry != is_inside, "{met:?} is out of turn");
                    is_inside = is_entry;
                }
                ensure!(
                    8,
                    is_inside == self.after[id].is_in(item),
                    "the encounters of {id} with {sensor} do not add up"
                );
            }
        }
        Ok(())
    }

    /// Rules 8 and 9, for the bodies that a pusher says it has shoved.
    pub fn check_shoved(&self, id: BodyId, shoved: &[BodyId]) -> Verdict {
        ensure!(
            9,
            shoved.is_empty() || !self.before[id].body.is_sensor(),
            "the sensor {id} has shoved"
        );
        for other in self.after.moved_since(self.before) {
            ensure!(
                8,
                other == id || shoved.contains(&other),
                "{other} is not listed as shoved"
            );
            let may_be_shoved =
                !self.after[other].body.is_resisting() || !self.after[id].is_movable();
            ensure!(
                9,
                other == id || may_be_shoved,
                "the resisting {other} was shoved"
            );
        }
        Ok(())
    }

    pub fn check_push(&self, id: BodyId, motion: Motion, pushed: &Pushed) -> Verdict {
        self.check_shoved(id, &pushed.shoved)?;
        let delta = Vector::of(motion.delta);
        if !self.after[id].is_movable() {
            let travel = self.after[id].position() - self.before[id].position();
            let is_whole =
                (travel - delta).length() <= self.slack() && self.has_turned(id, motion.turn);
            ensure!(
                11,
                is_whole || pushed.moved.is_cut_short,
                "{id} has been held back, and does not say why"
            );
            return Ok(());
        }
        self.check_report(id, &pushed.moved)?;
        self.check_legs(id, delta, Response::Slide, &pushed.moved)?;
        if !pushed.moved.is_cut_short && !self.after[id].body.is_sensor() {
            for hit in &pushed.moved.hits {
                self.check_blocker(hit.body, Vector::of(hit.hit.normal))?;
            }
        }
        Ok(())
    }

    fn has_turned(&self, id: BodyId, radians: f32) -> bool {
        let [from, to] =
            [self.before, self.after].map(|census| Vector::of(census[id].body.pose().direction()));
        let (sin, cos) = f64::from(radians).sin_cos();
        (from.rotated(Vector(cos, sin)) - to).length() <= TURN_ERROR
    }

    /// Rules 8 and 11: a turn is whole, or else names something at hand that
    /// stopped it.
    pub fn check_turn(&self, id: BodyId, radians: f32, turned: &Turned) -> Verdict {
        if let Some(blocker) = turned.stopped_by {
            let is_at_hand =
                self.after[blocker].is_within(&self.after[id].parts, 4.0 * self.slack());
            ensure!(
                8,
                is_at_hand || turned.is_cut_short,
                "{id} does not touch {blocker}, which stopped its turn"
            );
        } else {
            ensure!(
                11,
                self.has_turned(id, radians) || turned.is_cut_short,
                "{id} has not turned, and does not say why"
            );
        }
        Ok(())
    }

    /// Rule 3: what still overlaps is listed, with a cause that cannot yield.
    /// With a limit on the rounds, movable bodies may be left in each other
    /// instead, if it says so.
    pub fn check_separated(&self, separated: &Separated, has_limit: bool) -> Verdict {
        for (&id, item) in &self.after.items {
            for (other, other_item) in self.after.others(id) {
                if item.is_movable()
                    && item.is_solid()
                    && other_item.is_solid()
                    && item.overlaps(other_item)
                {
                    let are_resisting = item.body.is_resisting() && other_item.body.is_resisting();
                    let may_wait = has_limit
                        && other_item.is_movable()
                        && (separated.is_cut_short || are_resisting);
                    ensure!(
                        3,
                        may_wait || separated.stuck.contains(&[id.min(other), id.max(other)]),
                        "{id} is left in {other}"
                    );
                }
            }
            if item.is_movable() && item.body.pose() != self.before[id].body.pose() {
                self.check_way(id, item.middle())?;
            }
        }
        for crush in &separated.crush_causes {
            let blocker = &self.after[crush.blocked_by];
            let is_in_wall = !self.after[crush.pressed_by].is_movable();
            ensure!(
                3,
                is_in_wall || !blocker.is_movable() || blocker.body.is_resisting(),
                "{crush:?} is blocked by what can yield"
            );
        }
        ensure!(
            11,
            separated.is_cut_short || separated.crush_causes.len() == separated.stuck.len(),
            "{separated:?} lacks a cause"
        );
        Ok(())
    }
}

/// Whether the middle of `parts` is between the ends of a platform.
pub fn is_over(parts: &[Convex], platform: &Item) -> bool {
    let along = Vector::of(platform.body.pose().direction());
    let [low, high] = platform.span(along);
    (low..high).contains(&parts[0].middle().dot(along))
}

/// Where a point would be, had it gone along with a body.
pub fn carried(point: Vector, before: &Item, after: &Item) -> Vector {
    let [from, to] = [before, after].map(|item| Vector::of(item.body.pose().direction()).unit());
    after.position()
        + (point - before.position())
            .rotated(Vector(from.0, -from.1))
            .rotated(to)
}
