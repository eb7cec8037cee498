//! Makes a scene of a level's objects and cells.

use std::collections::BTreeMap;

use hairline::{Body, Facing, Pose, Shape};

use super::choice::{Chooser, Role, Verdict};
use super::figure::{Affine, Figure};
use super::grid::{CellLayer, Stamp, grid};
use super::selector::{Selector, Traits};
use super::settings::{Matches, Settings};
use crate::error::{Error, Result};
use crate::limits::{self, Budget};
use crate::scene::{Entry, Label, Marker, Scene};

/// A figure that may collide: an object, a whole cell, or one of a tile's shapes.
pub(crate) struct Source {
    pub traits: Traits,
    pub figure: Figure,
    pub map: Affine,
}

pub(crate) struct Builder<'a> {
    chooser: Chooser<'a>,
    settings: Settings<'a>,
    scene: Scene,
    pub budget: Budget,
    /// Counts the grids' empty cells too, which an infinite map does not list.
    grid_cells: Budget,
}

/// Levels have y down.
const TOP: Facing = Facing::MinusY;

fn body(shape: Shape, role: Role) -> Body {
    match role {
        Role::Solid => Body::fixed(shape),
        Role::OneWay => Body::fixed(shape).one_way(TOP),
        Role::Sensor => Body::fixed(shape).sensor(),
        Role::Movable => Body::new(shape),
        Role::Kinematic => Body::kinematic(shape),
    }
}

impl<'a> Builder<'a> {
    pub fn new(selectors: &'a [(Role, Selector)], settings: Settings<'a>) -> Self {
        Self {
            chooser: Chooser::new(selectors),
            settings,
            scene: Scene::default(),
            budget: Budget::default(),
            grid_cells: Budget::default(),
        }
    }

    pub fn warn(&mut self, warning: String) {
        if self.scene.warnings.len() < 1000 && !self.scene.warnings.contains(&warning) {
            self.scene.warnings.push(warning);
        }
    }

    fn push(&mut self, mut entry: Entry, matches: &Matches) -> Result<()> {
        entry
            .body
            .pose()
            .is_finite()
            .then_some(())
            .ok_or_else(|| Error::new("the position is out of range"))?;
        self.budget.spend_label(&entry.label)?;
        entry.body = self.settings.apply(entry.body, matches);
        self.scene.entries.push(entry);
        limits::check(self.scene.entries.len(), limits::BODIES, "bodies")
    }

    /// One shape for each role that the sources have. `place` names them in warnings.
    fn shapes(
        &mut self,
        sources: &[Source],
        place: &str,
        unit: &'static str,
        count: usize,
    ) -> Result<Vec<(Role, Shape, Matches)>> {
        let (mut verdicts, mut members) = (
            Vec::<Verdict>::new(),
            BTreeMap::<Role, (Vec<Shape>, Matches)>::new(),
        );
        for source in sources
            .iter()
            .filter(|source| !matches!(source.figure, Figure::Marker))
        {
            self.budget.spend_label(&source.traits.label)?;
            let verdict = self.chooser.judge(&source.traits);
            if let Some(role) = verdict.0 {
                let (shape, fault) = source
                    .figure
                    .shape(source.map)
                    .map_err(|error| Error::new(error).within(place))?;
                fault.inspect(|_| {
                    self.warn(format!(
                        "{place}: the polygon crosses itself, and was repaired"
                    ))
                });
                self.budget.spend_points(limits::point_count(&shape))?;
                let (shapes, matches) = members.entry(role).or_default();
                shapes.push(shape);
                matches.extend(self.settings.matching(&source.traits));
            }
            if verdicts
                .iter()
                .all(|known| known.0 != verdict.0 || known.1.is_none())
            {
                self.chooser
                    .count(&source.traits.label.layer, &verdict, unit, count);
                verdicts.push(verdict);
            }
        }
        let whole =
            |(role, (mut members, matches)): (Role, (Vec<Shape>, Matches))| match members.len() {
                1 => Ok((role, members.remove(0), matches)),
                _ => Ok((
                    role,
                    Shape::compound(members.iter().map(|member| member.at(Pose::IDENTITY)))
                        .map_err(|error| Error::new(error).within(place))?,
                    matches,
                )),
            };
        members.into_iter().map(whole).collect()
    }

    /// Adds an object as a body for each role of its sources, or else as a marker of the size of `frame`.
    pub fn object(&mut self, id: &str, pose: Pose, frame: Source, parts: &[Source]) -> Result<()> {
        self.budget.spend_objects(1)?;
        let (place, mut label) = (
            format!("layer {:?}, object {id}", frame.traits.label.layer),
            frame.traits.label.clone(),
        );
        let shapes = self.shapes(
            if parts.is_empty() {
                std::slice::from_ref(&frame)
            } else {
                parts
            },
            &place,
            "object",
            1,
        )?;
        if shapes.is_empty() {
            let (shape, _) = frame
                .figure
                .shape(frame.map)
                .map_err(|error| Error::new(error).within(&place))?;
            self.budget.spend_points(limits::point_count(&shape))?;
            self.budget.spend_label(&label)?;
            self.scene.markers.extend(
                pose.is_finite()
                    .then(|| Marker::new(label, shape.at(pose).bounds())),
            );
            return limits::check(self.scene.markers.len(), limits::BODIES, "markers");
        }
        if label.name.is_empty() {
            label.name = format!("{} #{id}", label.layer);
        }
        shapes.into_iter().try_for_each(|(role, shape, matches)| {
            self.push(
                Entry::labelled(label.clone(), body(shape, role).at(pose)),
                &matches,
            )
            .map_err(|error| error.within(&place))
        })
    }

    /// Adds a layer as a solid grid, a one-way grid, and a body for each other tile, as far as it has any.
    /// `describe` gives the label and the sources of a code, measured from its cell's low corner.
    pub fn cells(
        &mut self,
        layer: &CellLayer,
        mut describe: impl FnMut(u32) -> Result<(Label, Vec<Source>)>,
    ) -> Result<()> {
        let mut counts = BTreeMap::<u32, usize>::new();
        for run in layer
            .patches
            .iter()
            .flat_map(|patch| patch.codes.chunk_by(|a, b| a == b))
            .filter(|run| run[0] != 0)
        {
            *counts.entry(run[0]).or_default() += run.len();
        }
        let mut stamps = BTreeMap::<Role, BTreeMap<u32, Stamp>>::new();
        for (code, count) in counts {
            let ((label, sources), place) = (
                describe(code)?,
                format!("layer {:?}, tile {}", layer.label.layer, code & 0x0fff_ffff),
            );
            for (role, shape, matches) in self.shapes(&sources, &place, "cell", count)? {
                stamps
                    .entry(role)
                    .or_default()
                    .insert(code, (label.clone(), shape, matches));
            }
        }
        for (role, stamps) in stamps {
            match role {
                Role::Sensor | Role::Movable | Role::Kinematic => layer
                    .cells()
                    .filter_map(|(cell, code)| Some((cell, stamps.get(&code)?)))
                    .try_for_each(|(cell, (label, shape, matches))| {
                        let mut label = Traits {
                            label: layer.label.clone(),
                            ..Traits::default()
                        }
                        .with(label)
                        .label;
                        label.name = format!("{} ({}, {})", label.layer, cell[0], cell[1]);
                        self.push(
                            Entry::labelled(
                                label,
                                body(shape.clone(), role).at(layer.corner(cell)),
                            ),
                            matches,
                        )
                    }),
                _ => {
                    let matches = stamps
                        .values()
                        .flat_map(|stamp| &stamp.2)
                        .copied()
                        .collect();
                    let (make, room) = (|shape| body(shape, role), &mut self.grid_cells);
                    grid(layer, stamps, room, make).and_then(|entry| self.push(entry, &matches))
                }
            }
            .map_err(|error| error.within(format!("layer {:?}", layer.label.layer)))?;
        }
        Ok(())
    }

    pub fn finish(self) -> Scene {
        let ((choices, warnings), mut scene) = (self.chooser.finish(), self.scene);
        scene
            .warnings
            .extend(warnings.into_iter().chain(self.settings.warnings()));
        Scene { choices, ..scene }
    }
}
