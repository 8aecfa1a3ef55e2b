//! The trails of a trellis that has no dead ends, in the order of its edges.

use super::Trellis;
use crate::methods::sweep::legend::{Choice, Trail};
use crate::presolve::Lookout;
use crate::run::Stopped;
use dashu_base::DivRem;
use loshu_model::Int;
use std::ops::Range;
use std::sync::Arc;

pub struct Trails {
    trellis: Arc<Trellis>,
    /// How many solutions the end is worth.
    copies: usize,
    /// For each step, the edge that the trail takes and those of its node that come after it. Empty at the end.
    spans: Vec<Range<usize>>,
    trail: Trail,
}

impl Trails {
    pub(super) fn new(trellis: Arc<Trellis>, copies: usize) -> Self {
        let mut trails = Self { trellis, copies, spans: Vec::new(), trail: Trail::default() };
        if !trails.trellis.is_empty() {
            trails.go_first_way();
        }
        trails
    }

    /// Without the first `skip`. The end is worth one solution.
    pub(super) fn after(trellis: Arc<Trellis>, skip: &Int, lookout: &mut Lookout) -> Result<Self, Stopped> {
        if skip.is_zero() {
            return Ok(Self::new(trellis, 1));
        }
        // A greater count would make no difference, and may be very long.
        let enough = skip + Int::ONE;
        let completions = trellis.backwards(Int::ONE, lookout, |step, node, later| {
            trellis.layers[step].completions(node, later).min(enough.clone())
        })?;

        let mut trails = Self { trellis, copies: 1, spans: Vec::new(), trail: Trail::default() };
        if completions[0][0] <= *skip {
            return Ok(trails);
        }
        let mut rank = skip.clone();
        let mut node = 0;
        for (layer, later) in trails.trellis.layers.iter().zip(&completions[1..]) {
            let span = layer.span_of(node);
            for at in span.clone() {
                let edge = layer.edges[at];
                node = edge.target as usize;
                let all = &later[node] * edge.times;
                if rank >= all {
                    rank -= all;
                    continue;
                }
                let (copy, rest) = rank.div_rem(&later[node]);
                rank = rest;
                let copy = u32::try_from(copy).expect("it is below `times`");
                trails.trail.choices.push(Choice { label: edge.label, copy });
                trails.spans.push(at..span.end);
                break;
            }
        }
        Ok(trails)
    }

    pub fn current(&self) -> Option<&Trail> {
        if self.spans.is_empty() { None } else { Some(&self.trail) }
    }

    pub fn move_on(&mut self) {
        self.trail.copy = (self.trail.copy + 1) % self.copies;
        if self.trail.copy > 0 {
            return;
        }
        while let Some(step) = self.spans.len().checked_sub(1) {
            let edges = &self.trellis.layers[step].edges;
            let span = &mut self.spans[step];
            let choice = &mut self.trail.choices[step];
            if choice.copy + 1 < edges[span.start].times {
                choice.copy += 1;
            } else if span.start + 1 < span.end {
                span.start += 1;
                *choice = Choice { label: edges[span.start].label, copy: 0 };
            } else {
                self.spans.pop();
                self.trail.choices.pop();
                continue;
            }
            self.go_first_way();
            return;
        }
    }

    /// Completes the trail by each node's first edge.
    fn go_first_way(&mut self) {
        let layers = &self.trellis.layers;
        let taken = self.spans.len();
        let mut node = self.spans.last().map_or(0, |span| layers[taken - 1].edges[span.start].target);
        for layer in &layers[taken..] {
            let span = layer.span_of(node as usize);
            let edge = layer.edges[span.start];
            self.trail.choices.push(Choice { label: edge.label, copy: 0 });
            self.spans.push(span);
            node = edge.target;
        }
    }
}
