//! The rules for the path of a move, leg by leg.

use hairline::{BodyId, Moved, Response};
use hairline_oracle::rough::{Convex, Vector};

use super::census::Item;
use super::rules::{Call, Verdict, ensure, is_over};

/// A leg of this many slacks has a direction that is right to a few hundredths
/// of a radian, however its ends were rounded.
const STEADY_LEG_SLACKS: f64 = 100.0;

impl Call<'_> {
    /// Rules 1, 8 and 11, for each leg of a move whose hits are all its
    /// corners.
    pub fn check_legs(
        &self,
        id: BodyId,
        delta: Vector,
        response: Response,
        moved: &Moved,
    ) -> Verdict {
        let own = &self.before[id];
        let slack = self.slack();
        if moved.crush.is_some() {
            return Ok(());
        }
        let mut corners = vec![moved.freed_by.map_or(Vector::default(), Vector::of)];
        let positions = moved
            .hits
            .iter()
            .map(|hit| hit.hit.position)
            .chain([moved.position]);
        corners.extend(positions.map(|position| Vector::of(position) - own.position()));
        self.check_way(id, own.middle() + corners[0])?;
        if let Some(correction) = moved.corrected_by {
            return self.check_corrected_legs(id, &corners, Vector::of(correction));
        }
        // A hit's position is rounded, so a point could cross there unseen.
        for (index, hit) in moved.hits.iter().enumerate() {
            let leg = corners[index + 2] - corners[index + 1];
            let goes_in = leg.dot(Vector::of(hit.hit.normal)) < -slack - 2e-3 * leg.length();
            let is_alone = index == 0 || corners[index] != corners[index + 1];
            ensure!(
                1,
                !(own.is_thin() && goes_in && is_alone) || moved.is_cut_short,
                "{id} has gone on through {hit:?}"
            );
        }
        let legs: Vec<Convex> = corners
            .windows(2)
            .flat_map(|leg| own.swept(leg[0], leg[1]))
            .collect();
        for (other, item) in self.after.others(id) {
            if item.is_solid() {
                ensure!(
                    1,
                    !item.is_within(&legs, -slack),
                    "{id} has cut through {other}"
                );
            } else if moved.sensors.contains(&other) {
                ensure!(
                    8,
                    item.is_within(&legs, slack) || item.overlaps(own),
                    "{id} did not reach the sensor {other}"
                );
            } else if item.body.is_sensor() {
                ensure!(
                    8,
                    !item.is_within(&legs, -slack),
                    "{id} has missed the sensor {other}"
                );
            }
        }

        self.check_legs_on_platforms(id, &corners)?;

        let turns = moved
            .hits
            .windows(2)
            .filter(|pair| pair[0].hit.normal != pair[1].hit.normal);
        ensure!(
            11,
            response != Response::Bounce || turns.count() < 511 || moved.is_cut_short,
            "{id} has used up its legs, and does not say so"
        );
        let length: f64 = corners
            .windows(2)
            .map(|leg| (leg[1] - leg[0]).length())
            .sum();
        if (moved.hits.is_empty() || response == Response::Bounce) && !moved.is_cut_short {
            let is_whole = (length - delta.length()).abs() <= slack * corners.len() as f64;
            ensure!(
                11,
                is_whole,
                "{id} has gone {length} of {}, and does not say why",
                delta.length()
            );
        }
        if response == Response::Bounce
            && !moved.is_cut_short
            && let [.., from, to] = corners[..]
            && (to - from).length() > STEADY_LEG_SLACKS * slack
        {
            let heading = Vector::of(moved.reflect([delta.0 as f32, delta.1 as f32])).unit();
            ensure!(
                8,
                heading.dot((to - from).unit()) > 0.999,
                "the bounces of {id} do not lead to its last leg"
            );
        }
        Ok(())
    }

    /// Rule 1, for a path that has also been moved aside between its `corners`.
    fn check_corrected_legs(&self, id: BodyId, corners: &[Vector], correction: Vector) -> Verdict {
        let middle = self.before[id].middle();
        let solids = self
            .after
            .others(id)
            .map(|(_, item)| item)
            .filter(|item| item.is_solid());
        let walls: Vec<&Item> = solids.collect();
        for leg in corners.windows(2) {
            let [from, to] = [middle + leg[0], middle + leg[1]];
            // Beside a curve, the way aside starts at no corner.
            let mut places = Vec::new();
            for step in 0..=64 {
                let place = from + (to - correction - from) * (f64::from(step) / 64.0);
                places.extend([place, place + correction]);
            }
            // Corrections to both sides may have cancelled in the sum.
            let detour = self.size(id) + correction.length() + 0.25 * (to - from).length();
            ensure!(
                1,
                self.after
                    .is_open_round_corners(from, to, places, detour, &walls),
                "{id} has been corrected through a wall"
            );
        }
        Ok(())
    }

    /// Rule 4, for a path whose `corners` are measured from where the body was.
    fn check_legs_on_platforms(&self, id: BodyId, corners: &[Vector]) -> Verdict {
        let own = &self.before[id];
        for (platform, item) in self.after.others(id) {
            if item.body.solid_side().is_none() || self.is_passing(id, platform) {
                continue;
            }
            let mut is_held = false;
            for (index, &corner) in corners.iter().enumerate() {
                let parts = own.swept(corner, corner);
                is_held &= is_over(&parts, item);
                ensure!(
                    4,
                    !is_held
                        || self
                            .facing(own, corner, item, self.slack())
                            .is_some_and(|facing| facing > 0.0),
                    "{id} has passed into the one-way {platform}"
                );
                is_held |= self.is_held(own, corner, item, index == 0);
            }
            ensure!(
                4,
                !is_held || !self.after[id].overlaps(item),
                "{id} has been rounded into the one-way {platform}"
            );
        }
        Ok(())
    }

    /// A body is moved aside by no more than it was allowed.
    pub fn check_nudge(&self, id: BodyId, moved: &Moved, limit: f32) -> Verdict {
        let distance = moved
            .corrected_by
            .map_or(0.0, |nudge| Vector::of(nudge).length());
        ensure!(
            8,
            distance <= f64::from(limit) + self.slack(),
            "{id} was moved aside by {distance}"
        );
        Ok(())
    }
}
