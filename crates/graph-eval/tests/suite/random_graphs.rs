//! The agreement table on seeded random graphs, built from the registry.

use graph_eval::Graph;
use graph_eval::internal::{Category, Field, FieldKind, REGISTRY, Wiring};
use graph_eval::shader::Target;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::agreement::{self, DEPTH, TIME, axes};
use crate::conformance::{FORMULAS, assert_seams_are_honest, shader};
use crate::support::{graph, with_nodes};
use crate::tint;

const MOST_FIELDS: usize = 22;

/// A kind, and a number for each field that decides what it holds.
type Recipe = (usize, Vec<u32>);

fn recipes() -> impl Strategy<Value = Vec<Recipe>> {
    prop::collection::vec((0..REGISTRY.len(), prop::collection::vec(0..100_000_u32, MOST_FIELDS)), 1..7)
}

/// Half are filters, and the rest layers, warps and time.
fn recipes_with_filters() -> impl Strategy<Value = Vec<Recipe>> {
    let kinds = |categories: &[Category]| {
        prop::sample::select(Vec::from_iter(
            (0..REGISTRY.len()).filter(|&kind| categories.contains(&REGISTRY[kind].category)),
        ))
    };
    let kind =
        prop_oneof![kinds(&[Category::Filters]), kinds(&[Category::Layers, Category::Space, Category::Time])];
    prop::collection::vec((kind, prop::collection::vec(0..100_000_u32, MOST_FIELDS)), 2..6)
}

fn field_value(field: &Field, is_baked: bool, roll: u32, earlier: &[String]) -> Option<String> {
    let (way, pick) = (roll % 4, roll as usize / 4);
    let is_input = field.kind == FieldKind::Any || field.name == "value" || is_baked;
    let [least, most] = field.range;
    Some(match field.kind {
        // Half of the wires come from the node before, so that graphs grow deep.
        _ if is_input && field.wiring != Wiring::Never && (way > 0 || field.wiring == Wiring::Resampled) => {
            earlier[earlier.len() - 1 - if way % 2 == 1 { 0 } else { pick % earlier.len() }].clone()
        }
        _ if field.name == "resolution" && (way > 0 || field.default != "0") => (9 + pick % 40).to_string(),
        _ if way == 0 => return None,
        _ if field.limit.is_some() => (1 + pick % 3).to_string(),
        FieldKind::Typed(_) | FieldKind::Any => {
            (least + (most.min(6.0) - least.max(-6.0)) * (pick % 997) as f32 / 997.0).to_string()
        }
        FieldKind::Seed => pick.to_string(),
        FieldKind::Flag => (pick % 2 == 0).to_string(),
        FieldKind::Choice(choices) => choices[pick % choices.len()].to_owned(),
        FieldKind::Dimensions(least) => (least as usize + pick % (4 - least as usize)).to_string(),
        FieldKind::Stops => {
            format!(r##"[(0.1, "#{:06x}"), (0.45, "#{:06x}"), (0.9, "#fff")]"##, pick * 661, pick * 97)
        }
        FieldKind::Points => format!("[(0, 0.1), (0.4, {}), (1, 0.8)]", (pick % 100) as f32 / 100.0),
        FieldKind::Formula => format!("{:?}", FORMULAS[pick % FORMULAS.len()]),
        FieldKind::Text | FieldKind::Graph => return None,
    })
}

fn build(recipes: &[Recipe], settings: &str) -> Graph {
    let mut nodes = vec![r#""start": ValueNoise(frequency: 3, animate: true)"#.to_owned()];
    let mut links = vec![r#"Link("start", "color")"#.to_owned(), r#"Link("start")"#.to_owned()];
    for (index, (kind, rolls)) in recipes.iter().enumerate() {
        let descriptor = REGISTRY[*kind];
        let fields = descriptor.fields.iter().zip(rolls).filter_map(|(field, &roll)| {
            Some(format!("{}: {}", field.name, field_value(field, descriptor.bakes(field), roll, &links)?))
        });
        let node = format!("{}({})", descriptor.kind, fields.collect::<Vec<_>>().join(", "));
        let port = descriptor.outputs[rolls[11] as usize % descriptor.outputs.len()].name;
        if descriptor.is_baked() && settings.contains("space") {
            nodes.push(format!(
                r#""flat{index}": {node}, "n{index}": Triplanar(source: Link("flat{index}", "{port}"))"#
            ));
            links.push(format!(r#"Link("n{index}")"#));
        } else {
            nodes.push(format!(r#""n{index}": {node}"#));
            links.push(format!(r#"Link("n{index}", "{port}")"#));
        }
    }
    let [.., before, last] = &links[..] else { unreachable!() };
    nodes.push(format!(r#""it": Mix(a: {before}, b: {last}, factor: 0.7)"#));
    graph(settings, &nodes.join(",\n"))
}

/// A difference quotient of a steep curve magnifies one rounding past any tolerance, as a step does.
fn derivative_after_equalize(recipes: &[Recipe]) -> Option<usize> {
    let kinds = recipes.iter().map(|(kind, _)| REGISTRY[*kind].kind).enumerate();
    let mut later = kinds.skip_while(|&(_, kind)| kind != "Equalize");
    later.find(|&(_, kind)| kind == "Derivative").map(|(index, _)| index)
}

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..ProptestConfig::default()
    }
}

const SETTINGS: [&str; 4] = [
    "size: 32",
    "size: 32, tile: true, loop_seconds: 2",
    "size: 32, space: Volume",
    "size: 32, space: Sphere",
];

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn cpu_paths_and_the_optimiser_agree(recipes in recipes(), settings in prop::sample::select(&SETTINGS[..])) {
        let graph = build(&recipes, settings);
        let values = agreement::cpu_paths(&graph);
        match derivative_after_equalize(&recipes).map(|index| build(&recipes[..index], settings)) {
            None => agreement::optimiser(&graph, &values),
            Some(before) => agreement::optimiser(&before, &agreement::cpu_paths(&before)),
        }
        shader(&graph, Target::Wgsl, "random").inspect(|wgsl| tint::assert_naga_accepts(wgsl));
    }

    #[test]
    fn outputs_keep_their_bits_together(recipes in recipes(), settings in prop::sample::select(&SETTINGS[..])) {
        let taps = (0..recipes.len()).map(|index| format!(r#""tap{index}": Output(value: Link("n{index}")),"#));
        let slope = r#""slope": NormalMap(height: Link("n0")), "normal": Output(value: Link("slope")),"#;
        let graph = with_nodes(&build(&recipes, settings), &(taps.collect::<String>() + slope));
        agreement::together(&graph, &graph.outputs().collect::<Vec<_>>());
    }

    #[test]
    fn whatever_is_said_to_tile_or_loop_does(recipes in recipes()) {
        assert_seams_are_honest(&build(&recipes, SETTINGS[1]), [1.0; 2], 2.0);
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn the_gpu_agrees(recipes in recipes(), settings in prop::sample::select(&SETTINGS[..])) {
        let graph = build(&recipes, settings);
        let cpu = agreement::on_slice(&graph.compile("out").unwrap(), &axes(), DEPTH, TIME);
        let share = agreement::share_within_a_level(&cpu, &agreement::on_gpu_slice(&graph, "out", &axes(), DEPTH, TIME));
        prop_assert!(share >= 0.999, "{share}:\n{}", graph.text());
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn filters_agree_everywhere_and_fit_together(recipes in recipes_with_filters(), settings in prop::sample::select(&SETTINGS[..2])) {
        let graph = build(&recipes, settings);
        let cpu = agreement::cpu_paths(&graph);
        let share = agreement::share_within_a_level(&cpu, &agreement::on_gpu_slice(&graph, "out", &axes(), DEPTH, TIME));
        prop_assert!(share >= 0.999, "{share}:\n{}", graph.text());

        // A graph that is built anew has nothing baked.
        let [columns, rows] = axes();
        let last_row = agreement::on_slice(&build(&recipes, settings).compile("out").unwrap(), &[columns, rows[8..].into()], DEPTH, TIME);
        prop_assert!(agreement::bits(&cpu).ends_with(&agreement::bits(&last_row)), "{}", graph.text());
        assert_seams_are_honest(&build(&recipes, SETTINGS[1]), [1.0; 2], 2.0);
    }
}
