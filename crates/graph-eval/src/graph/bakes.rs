//! Finds the bakes that a pass reads, and compiles each with those upstream of it.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;
use noise_core::internal::mix_seed;

use super::Graph;
use super::compile::Lowered;
use crate::bake::{Bake, Placement, Product, Recipe, TILE_SIDE, own_resolution};
use crate::cpu::{self, Sighting, Tape};
use crate::ir::{Module, Overrun};
use crate::lower::{BakePart, BakeRoot, Numbers, Request};
use crate::node_api::{
    BakeEntry, Bakes, BakesByPort, CheckedNode, Filter, PortBakes, Simulation, Source, Variant,
};
use crate::passes::Key;
use crate::space::Raster;
use crate::{Error, Problem, Type, limits};

/// A filter whose finest detail is wider than this, in pixels, gets pixels twice as large.
const WIDEST_DETAIL: f32 = 128.0;

pub(super) struct BakeCompiler<'g> {
    graph: &'g Graph,
    raster: Raster,
    known: HashMap<Key, Result<Arc<Bake>, Vec<Problem>>>,
    /// How many bakes are being compiled, each for the one before.
    depth: usize,
}

/// The bakes that a pass reads, each with the port that it is of.
pub(crate) type PassBakes = Vec<(Source, Arc<Bake>)>;

impl<'g> BakeCompiler<'g> {
    pub(super) fn new(graph: &'g Graph, raster: Raster) -> Self {
        Self { graph, raster, known: HashMap::new(), depth: 0 }
    }

    /// With `as_textures`, each bake is a texture of an export.
    pub(super) fn lower(
        &mut self,
        entries: &[&[Source]],
        request: Request,
        as_textures: bool,
    ) -> Result<Lowered, Error> {
        let (graph, targets) = (self.graph, entries.concat());
        let curves = graph.curves(&targets, self.raster)?;
        let request = Request { curves: Some(&curves), ..request };
        if !graph.checked.reads_bakes(&targets) {
            return graph.lower_as(entries, request, PassBakes::new());
        }
        // Unlike any other, a module whose numbers are data keeps every read, whatever it is multiplied by.
        let survey = graph.lower_as(
            &[&targets],
            Request { numbers: Numbers::Uploaded, ..request.plain() },
            PassBakes::new(),
        )?;
        let sightings =
            cpu::survey(&survey.module).map_err(|overrun| graph.refusal(targets[0].node, overrun))?;
        drop(survey);

        let mut sightings = Vec::from_iter(sightings);
        sightings.sort_by_key(|sighting| graph.checked.owner(sighting.node));
        let (mut by_port, mut bakes) = (BakesByPort::new(), IndexMap::new());
        for sightings in sightings.chunk_by(|a, b| (a.node, a.port) == (b.node, b.port)) {
            let source = Source { node: sightings[0].node, port: sightings[0].port };
            by_port.insert(source, self.port_bakes(source, sightings, as_textures, &mut bakes)?);
        }
        let bakes = PassBakes::from_iter(bakes.into_values());
        let numbered = Request { bakes: Bakes::Numbered(&by_port), ..request };
        if !as_textures {
            return graph.lower_as(entries, numbered, bakes);
        }
        let (margins, span) = (graph.margins(&targets, numbered, &bakes), self.placement().span());
        for (_, entry) in by_port.values_mut().flat_map(|port| &mut port.variants) {
            entry.make_texture(span, margins[entry.index]);
        }
        graph.lower_as(entries, Request { bakes: Bakes::Textures(&by_port), ..request }, bakes)
    }

    /// A bake for each way in which a port is read. New ones are added to those of the pass.
    fn port_bakes(
        &mut self,
        source: Source,
        sightings: &[Sighting],
        as_textures: bool,
        of_pass: &mut IndexMap<Key, (Source, Arc<Bake>)>,
    ) -> Result<PortBakes, Error> {
        let variant_of =
            |sighting: &Sighting| Variant::from_numbers(sighting.seed, sighting.numbers.map(f32::from_bits));
        // An export has one texture for all the sizes at which a picture is drawn.
        let finest =
            sightings.iter().map(|sighting| variant_of(sighting).level).min().filter(|_| as_textures);
        let (is_optional, mut port) = (self.filter(source).is_optional, PortBakes::default());
        for sighting in sightings {
            if is_optional && !sighting.loses_nothing {
                port.is_estimated = true;
                continue;
            }
            let variant = variant_of(sighting);
            let bake = match self.bake(source, Variant { level: finest.unwrap_or(variant.level), ..variant })
            {
                // Its height varies along z, or it is past a limit that the estimate does not have.
                Err(_) if is_optional => return Ok(PortBakes::default()),
                outcome => outcome?,
            };
            let entry = BakeEntry {
                layout: bake.recipe.layout,
                margin: [0.0; 2],
                is_animated: bake.is_animated,
                is_opaque: bake.is_opaque,
                index: of_pass.entry(bake.key).index(),
            };
            of_pass.entry(bake.key).or_insert((source, bake));
            port.variants.push((variant, entry));
        }
        Ok(port)
    }

    fn node(&self, source: Source) -> &'g CheckedNode {
        self.graph.checked.nodes[source.node].as_ref().expect("it was lowered")
    }

    fn filter(&self, source: Source) -> Filter {
        self.node(source).descriptor.filter.expect("only filters read bakes")
    }

    fn placement(&self) -> Placement<'g> {
        Placement { graph: &self.graph.checked, raster: self.raster }
    }

    fn refusal(&self, source: Source, message: String) -> Error {
        self.graph.refusal(source.node, Overrun { node: None, message })
    }

    fn bake(&mut self, source: Source, variant: Variant) -> Result<Arc<Bake>, Error> {
        let variant = self.placement().essential(self.node(source), variant);
        let key = self.graph.keys().of_bake(&self.graph.checked, source, self.raster, variant);
        self.known_or_compiled(key, source, Product::Port(source.port), variant)
    }

    /// It and all upstream are compiled for a raster of its own, so it is the same whatever the graph's size.
    fn simulation(
        &mut self,
        source: Source,
        simulation: &'static Simulation,
        variant: Variant,
    ) -> Result<Arc<Bake>, Error> {
        let own = self.raster.for_simulation(own_resolution(self.node(source)));
        let outer = std::mem::replace(&mut self.raster, own);
        let key = self.graph.keys().of_simulation(&self.graph.checked, source.node, own, variant);
        let bake = self.known_or_compiled(key, source, Product::Simulation(simulation), variant);
        self.raster = outer;
        bake
    }

    fn known_or_compiled(
        &mut self,
        key: Key,
        source: Source,
        product: Product,
        variant: Variant,
    ) -> Result<Arc<Bake>, Error> {
        if !self.known.contains_key(&key) {
            let outcome = match self.compile(key, source, product, variant) {
                Err(Error::Invalid(problems)) => Err(problems),
                outcome => Ok(outcome?),
            };
            self.known.insert(key, outcome);
        }
        self.known[&key].clone().map_err(Error::Invalid)
    }

    fn compile(
        &mut self,
        key: Key,
        source: Source,
        product: Product,
        variant: Variant,
    ) -> Result<Arc<Bake>, Error> {
        let (node, filter) = (self.node(source), self.filter(source));
        let (filter, simulation) = match product {
            Product::Port(port) => (filter.of_port(port), filter.simulation),
            Product::Simulation(simulation) => {
                (Filter { inputs: simulation.inputs, reach: None, ..filter }, None)
            }
        };
        if self.known.len() >= limits::BAKES {
            return Err(
                self.refusal(source, format!("past the limit of {} bakes for one output", limits::BAKES))
            );
        }
        let too_deep = || format!("past the limit of {} filters in a chain", limits::BAKE_DEPTH);
        if self.depth >= limits::BAKE_DEPTH {
            return Err(self.refusal(source, too_deep()));
        }
        if let Some(Err(reason)) = node.picture.as_ref().map(|picture| picture.samples()) {
            return Err(self.refusal(source, format!("cannot read {:?}: {reason}", node.text("file"))));
        }

        let (recipe, root) = self.recipe(source, product, filter, variant)?;
        self.depth += 1;
        let inputs = self.lower(&[&[source]], Request::for_bake(self.raster, root), false);
        let simulation = simulation.map(|simulation| self.simulation(source, simulation, variant));
        self.depth -= 1;
        let bake = self.assemble(key, source, recipe, inputs?, simulation.transpose()?)?;
        if bake.depth > limits::BAKE_DEPTH {
            return Err(self.refusal(source, too_deep()));
        }
        check_size(&bake).map_err(|message| self.refusal(source, message))?;
        Ok(Arc::new(bake))
    }

    /// Also gives the context in which its inputs are read.
    fn recipe(
        &self,
        source: Source,
        product: Product,
        filter: Filter,
        mut variant: Variant,
    ) -> Result<(Recipe, BakeRoot), Error> {
        let node = self.node(source);
        let root = BakeRoot { part: BakePart::Settings, variant, pixel: [1.0; 2] };
        let settings =
            self.graph.lower_as(&[&[source]], Request::for_bake(self.raster, root), PassBakes::new())?;
        let mut recipe = Recipe {
            node: node.clone(),
            product,
            filter,
            settings: self.tape(source, &settings.module)?,
            seed: mix_seed(self.graph.checked.settings.seed).wrapping_add(variant.seed),
            layout: self.placement().layout(node, variant),
        };
        let is_too_fine = |recipe: &Recipe| {
            let has_room = recipe.size().iter().flatten().all(|&pixels| pixels > 1);
            has_room && recipe.with_settings(0.0, filter.finest_detail) > WIDEST_DETAIL
        };
        while !recipe.settings.is_animated() && is_too_fine(&recipe) {
            variant.level += 1;
            recipe.layout = self.placement().layout(node, variant);
        }
        let pixel = recipe.layout.density.map(f32::recip);
        Ok((recipe, BakeRoot { part: BakePart::Inputs(filter.inputs), variant, pixel }))
    }

    fn tape(&self, source: Source, module: &Module) -> Result<Tape, Error> {
        Tape::new(module, 2, true).map_err(|overrun| self.graph.refusal(source.node, overrun))
    }

    fn assemble(
        &self,
        key: Key,
        source: Source,
        recipe: Recipe,
        inputs: Lowered,
        simulation: Option<Arc<Bake>>,
    ) -> Result<Bake, Error> {
        let (tape, ty) = (self.tape(source, &inputs.module)?, self.graph.type_of(source));
        if tape.reads_z()
            && (recipe.filter.is_optional || self.graph.checked.space_of(source).dimensions() == 3)
        {
            let message =
                "a filter works on a flat picture, and its input varies along z; put a Triplanar after it";
            return Err(self.refusal(source, message.to_owned()));
        }
        let is_animated = tape.is_animated()
            || recipe.settings.is_animated()
            || simulation.as_ref().is_some_and(|bake| bake.is_animated);
        let upstream: Vec<Arc<Bake>> =
            inputs.bakes.into_iter().map(|(_, bake)| bake).chain(simulation).collect();
        let reach = recipe.with_settings(0.0, |baking| recipe.reach(baking));
        let chain_reach = [0, 1].map(|axis| {
            let furthest = upstream.iter().map(|bake| bake.chain_reach[axis]).fold(0.0, f32::max);
            furthest + reach[axis] as f32 / recipe.layout.density[axis]
        });
        let is_opaque = match &recipe.node.picture {
            Some(picture) => !picture.has_alpha(),
            None => tape.results() >= 4 && tape.constant(3, 0) == Some(1.0),
        };
        let is_opaque = is_opaque && ty == Type::Color;
        Ok(Bake {
            key,
            channels: match recipe.product {
                Product::Port(_) => ty.components() - usize::from(is_opaque),
                Product::Simulation(simulation) => simulation.channels,
            },
            depth: 1 + upstream.iter().map(|bake| bake.depth).fold(0, usize::max),
            chain_reach,
            is_animated,
            is_opaque,
            is_optional: recipe.filter.is_optional && upstream.iter().all(|bake| bake.is_optional),
            inputs: (tape.results() > 0).then_some(tape),
            upstream,
            recipe,
        })
    }
}

/// Refuses a bake of which even one tile is too much.
fn check_size(bake: &Bake) -> Result<(), String> {
    let (recipe, most) = (&bake.recipe, limits::BAKE_PIXELS_A_SIDE as i32);
    let reach = recipe.with_settings(0.0, |baking| recipe.reach(baking)).into_iter().fold(0, i32::max);
    if reach > most {
        return Err(format!(
            "it reaches past the limit of {most} pixels; use a smaller radius, or a smaller size"
        ));
    }
    let [width, height] = recipe.size().map(Option::unwrap_or_default);
    if recipe.is_bounded() && width.max(height) > most {
        let advice = match (recipe.product, recipe.filter.simulation) {
            (Product::Port(_), Some(_)) => "use a smaller size",
            _ => "give it a lower `resolution`",
        };
        return Err(format!("its {width} x {height} pixels are past the limit of {most} a side; {advice}"));
    }
    if let Product::Simulation(simulation) = recipe.product
        && width as u64 * height as u64 * (simulation.planes + bake.channels as u64) * size_of::<f32>() as u64
            > limits::BAKE_BYTES
    {
        return Err(format!(
            "simulating {width} x {height} pixels is past the limit of {} GiB; give it a lower `resolution`",
            limits::BAKE_BYTES >> 30
        ));
    }
    let side = |axis: usize| {
        let endless =
            f64::from(TILE_SIDE) + 2.0 * f64::from(bake.chain_reach[axis] * recipe.layout.density[axis]);
        recipe.size()[axis].map_or(endless, |pixels| endless.min(pixels.into()))
    };
    if side(0) * side(1) * (bake.channels * size_of::<f32>()) as f64 > limits::BAKE_BYTES as f64 {
        return Err(crate::bake::too_large());
    }
    Ok(())
}
