//! A problem as a coloured graph, so that problems with the same graph have the same solutions.
//!
//! Node `v` is variable `v`. A constraint that means the same when negated appears both ways round.

use crate::presolve::{Lookout, Stopped};
use crate::problem::{Constraint, Definition, Linear, Problem, ValueSet, Var};
use loshu_model::Partition;
use rustc_hash::FxHashMap;
use std::mem::{Discriminant, discriminant};

/// What adding a node or an edge costs.
const AN_ADDITION: usize = 100;

/// What a node or an edge stands for. Labels are numbered exactly, never hashed, so equal numbers prove equal meaning.
#[derive(PartialEq, Eq, Hash)]
enum Label {
    Searched {
        domain: ValueSet,
        mirror: i64,
    },
    Defined {
        domain: ValueSet,
        kind: Discriminant<Definition>,
    },
    /// Matches nothing but itself.
    Only(Var, bool),
    Form(i64),
    Test(ValueSet),
    Constraint(Discriminant<Constraint>, Vec<i64>),
    Property(crate::problem::Property),
    Global(&'static str),
    Place,
    Term {
        role: usize,
        factor: i64,
        constant: i64,
    },
}

#[derive(Default)]
pub struct Labels {
    numbers: FxHashMap<Label, u32>,
}

#[derive(Default)]
pub struct Graph {
    pub colours: Vec<u32>,
    /// Each node's edges, as the other end and a label that includes the direction.
    pub edges: Vec<Vec<(u32, u32)>>,
}

/// For each variable, the sum of a value and its mirror image. Cells of one pool share it.
pub fn mirrors(problem: &Problem) -> Vec<i64> {
    let mut together = Partition::new(problem.vars.len());
    for constraint in &problem.constraints {
        match constraint {
            Constraint::Distinct(forms) => {
                together.join_all(&forms.iter().filter_map(Linear::as_var).collect::<Vec<_>>());
            }
            Constraint::Pool { vars, .. } => together.join_all(vars),
            _ => {}
        }
    }
    let mut mirrors = vec![0; problem.vars.len()];
    for class in together.classes() {
        let values = problem.union_of_domains(&class);
        for var in class {
            mirrors[var] = values.min() + values.max();
        }
    }
    mirrors
}

/// The graph of the problem, or of the problem that results from mirroring every searched variable.
pub fn graph(
    problem: &Problem,
    mirrors: &[i64],
    mirrored: bool,
    labels: &mut Labels,
    lookout: &mut Lookout,
) -> Result<Graph, Stopped> {
    let mut builder = GraphBuilder { problem, mirrors, mirrored, labels, graph: Graph::default(), work: 0 };
    for (var, variable) in problem.vars.iter().enumerate() {
        let domain = variable.domain.clone();
        builder.node(match &variable.definition {
            Some(definition) => Label::Defined { domain, kind: discriminant(definition) },
            None if domain.single().is_some() => Label::Only(var, false),
            None if mirrored => {
                Label::Searched { domain: domain.negated().shifted(mirrors[var]), mirror: mirrors[var] }
            }
            None => Label::Searched { domain, mirror: mirrors[var] },
        });
        lookout.spend(std::mem::take(&mut builder.work) + variable.domain.ranges().len())?;
    }
    for (var, variable) in problem.vars.iter().enumerate() {
        if let Some(definition) = &variable.definition {
            builder.definition(var, definition);
        }
        lookout.spend(std::mem::take(&mut builder.work))?;
    }
    for constraint in &problem.constraints {
        builder.constraint(constraint);
        lookout.spend(std::mem::take(&mut builder.work))?;
    }
    Ok(builder.graph)
}

struct GraphBuilder<'a> {
    problem: &'a Problem,
    mirrors: &'a [i64],
    mirrored: bool,
    labels: &'a mut Labels,
    graph: Graph,
    /// Since it was last taken.
    work: usize,
}

impl GraphBuilder<'_> {
    fn number(&mut self, label: Label) -> u32 {
        self.work += AN_ADDITION;
        let next = self.labels.numbers.len() as u32;
        *self.labels.numbers.entry(label).or_insert(next)
    }

    fn node(&mut self, label: Label) -> usize {
        let colour = self.number(label);
        self.graph.colours.push(colour);
        self.graph.edges.push(Vec::new());
        self.graph.colours.len() - 1
    }

    /// An edge that stands only for the `role` that `to` has in `from`.
    fn link(&mut self, from: usize, to: usize, role: usize) {
        self.edge(from, to, role, 0, 0);
    }

    /// An edge that stands for `factor × to + constant` in that role.
    fn edge(&mut self, from: usize, to: usize, role: usize, factor: i64, constant: i64) {
        let label = 2 * self.number(Label::Term { role, factor, constant });
        self.graph.edges[from].push((to as u32, label));
        self.graph.edges[to].push((from as u32, label + 1));
    }

    fn is_mirrored(&self, var: Var) -> bool {
        self.mirrored && !self.problem.is_defined(var) && self.problem.domain(var).single().is_none()
    }

    fn image(&self, var: Var, value: i64) -> i64 {
        if self.is_mirrored(var) { self.mirrors[var] - value } else { value }
    }

    /// The form in the mirrored variables, if this is the mirrored graph.
    fn form(&self, form: &Linear) -> Linear {
        let mut image = form.clone();
        for (var, factor) in image.terms.iter_mut().filter(|(var, _)| self.is_mirrored(*var)) {
            image.constant += *factor * self.mirrors[*var];
            *factor = -*factor;
        }
        image
    }

    /// `form` has been mirrored already, if it is to be.
    fn attach(&mut self, owner: usize, role: usize, form: &Linear) {
        if let [(var, factor)] = form.terms[..] {
            self.edge(owner, var, role, factor, form.constant);
            return;
        }
        let node = self.node(Label::Form(form.constant));
        self.link(owner, node, role);
        for &(var, factor) in &form.terms {
            self.edge(node, var, 0, factor, 0);
        }
    }

    /// The two nodes for "this form is in that set", which is the same test when negated.
    fn test(&mut self, form: &Linear, allowed: &ValueSet) -> [usize; 2] {
        let form = self.form(form);
        let allowed = allowed.shifted(-form.constant);
        self.work += allowed.ranges().len();
        let negated = self.signed_test(&form, -1, allowed.negated());
        let plain = self.signed_test(&form, 1, allowed);
        [negated, plain]
    }

    fn signed_test(&mut self, form: &Linear, sign: i64, allowed: ValueSet) -> usize {
        let node = self.node(Label::Test(allowed));
        for &(var, factor) in &form.terms {
            self.edge(node, var, 0, sign * factor, 0);
        }
        node
    }

    fn definition(&mut self, var: Var, definition: &Definition) {
        match definition {
            Definition::Member(form, set) => {
                for node in self.test(form, set) {
                    self.link(var, node, 1);
                }
            }
            Definition::Abs(form) => {
                for sign in [1, -1] {
                    self.attach(var, 1, &self.form(form).times(sign));
                }
            }
            _ => {
                let commutes =
                    matches!(definition, Definition::Product(..) | Definition::Min(_) | Definition::Max(_));
                for (at, operand) in definition.operands().into_iter().enumerate() {
                    self.attach(var, if commutes { 1 } else { 1 + at }, &self.form(operand));
                }
            }
        }
        if let Definition::Has(property, _) = definition {
            let node = self.node(Label::Property(*property));
            self.link(var, node, 0);
        }
    }

    fn constraint(&mut self, constraint: &Constraint) {
        let kind = discriminant(constraint);
        match constraint {
            Constraint::Linear { form, allowed } => {
                self.test(form, allowed);
            }
            Constraint::Distinct(forms) => self.distinct(kind, forms),
            Constraint::Pool { vars, copies }
                if vars.iter().all(|&var| self.is_mirrored(var) == self.mirrored) =>
            {
                self.pool(kind, vars, copies);
            }
            Constraint::Table { vars, rows } => self.table(kind, vars, rows),
            Constraint::Global(global) if let Some((name, edges)) = global.rule.graph() => {
                self.global(name, &global.forms, edges);
            }
            // Nothing is known of its symmetry, so its variables must stay as they are.
            Constraint::Pool { .. } | Constraint::Global(_) => {
                for var in constraint.vars() {
                    let node = self.node(Label::Only(var, self.mirrored));
                    self.link(node, var, 0);
                }
            }
        }
    }

    /// Forms still differ when all are negated, or all are shifted.
    fn distinct(&mut self, kind: Discriminant<Constraint>, forms: &[Linear]) {
        for sign in [1, -1] {
            let forms: Vec<Linear> = forms.iter().map(|form| self.form(form).times(sign)).collect();
            let least = forms.iter().map(|form| form.constant).min().unwrap_or(0);
            let node = self.node(Label::Constraint(kind, Vec::new()));
            for form in &forms {
                self.attach(node, 0, &form.shifted(-least));
            }
        }
    }

    fn pool(&mut self, kind: Discriminant<Constraint>, vars: &[Var], copies: &[(i64, u32)]) {
        let image = |value| vars.first().map_or(value, |&var| self.image(var, value));
        let mut copies: Vec<[i64; 2]> =
            copies.iter().map(|&(value, copies)| [image(value), copies.into()]).collect();
        copies.sort_unstable();
        let node = self.node(Label::Constraint(kind, copies.concat()));
        for &var in vars {
            self.edge(node, var, 0, 1, 0);
        }
    }

    /// A table appears with its columns backwards too.
    fn table(&mut self, kind: Discriminant<Constraint>, vars: &[Var], rows: &[i64]) {
        self.work += AN_ADDITION * rows.len();
        let forwards: Vec<usize> = (0..vars.len()).collect();
        let backwards = forwards.iter().rev().copied().collect();
        for columns in [backwards, forwards] {
            let image = |row: &[i64]| columns.iter().map(|&at| self.image(vars[at], row[at])).collect();
            let mut rows: Vec<Vec<i64>> = rows.chunks(vars.len()).map(image).collect();
            rows.sort_unstable();
            let node = self.node(Label::Constraint(kind, rows.concat()));
            for (role, &at) in columns.iter().enumerate() {
                self.edge(node, vars[at], role, 1, 0);
            }
        }
    }

    fn global(&mut self, name: &'static str, forms: &[Linear], edges: &[(usize, usize)]) {
        let node = self.node(Label::Global(name));
        let mut places = Vec::new();
        for _ in forms {
            places.push(self.node(Label::Place));
        }
        for (&place, form) in places.iter().zip(forms) {
            self.link(node, place, 0);
            self.attach(place, 1, &self.form(form));
        }
        for &(a, b) in edges {
            self.link(places[a], places[b], 2);
            self.link(places[b], places[a], 2);
        }
    }
}
