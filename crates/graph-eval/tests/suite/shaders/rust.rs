//! The Rust export. Two checked-in ones are compiled into this file, and a test keeps them current.

use graph_eval::Graph;
use graph_eval::shader::{EntryPoint, Options, Target};

use super::{every_type, export};
use crate::agreement::TIME;
use crate::harness;
use crate::support::{assert_close, image};

include!("../../reference/every-type.rs");
include!("../../reference/awkward.rs");

const CHANGED: EveryTypeParams = EveryTypeParams {
    seed: u32::MAX,
    layers: 4.5,
    stretch: [5.0, 1.0],
    slide: [0.7, -0.1, 0.4],
    tint: [0.1, 0.2, 0.3, 0.4],
    pack: [0.3, 0.6, 0.9, 0.2],
};

fn awkward() -> Graph {
    Graph::parse(include_str!("../../reference/awkward.ron")).unwrap()
}

#[test]
fn the_compiled_exports_are_current() {
    assert_eq!(
        export(&every_type(), Target::Rust, "every-type"),
        include_str!("../../reference/every-type.rs")
    );
    assert_eq!(export(&awkward(), Target::Rust, "awkward"), include_str!("../../reference/awkward.rs"));
}

#[test]
fn it_gives_the_graphs_own_bits() {
    let mut changed = every_type();
    changed.set_seed(CHANGED.seed).unwrap();
    let EveryTypeParams { layers, stretch, slide, tint, pack, .. } = CHANGED;
    for (name, value) in [
        ("layers", &[layers][..]),
        ("stretch", &stretch),
        ("slide", &slide),
        ("tint", &tint),
        ("pack", &pack),
    ] {
        changed.set_param(name, value).unwrap();
    }
    for (params, graph) in [(EveryTypeParams::default(), every_type()), (CHANGED, changed)] {
        let sampler = EveryTypeSampler::new(&params).unwrap();
        for at in [[0.3, 0.7, 0.0], [-1.21, 0.04, 2.5]] {
            let expected = |output: &str| graph.compile(output).unwrap().sample(at, TIME);
            assert_eq!(sampler.height(at, TIME), expected("height")[0]);
            assert_eq!(sampler.flow(at, TIME), expected("flow")[..2]);
            assert_eq!(sampler.normal(at, TIME), expected("normal")[..3]);
            assert_eq!(sampler.packed(at, TIME), expected("packed"));
            assert_eq!(sampler.color(at, TIME), expected("color"));
        }
    }
}

#[test]
fn it_samples_what_the_shader_draws_from_the_same_parameters() {
    let mut options = Options::new("rock");
    options.entry = Some(EntryPoint::Compute);
    let wgsl = every_type().export(Target::Wgsl, &options).unwrap();
    let sampler = EveryTypeSampler::new(&CHANGED).unwrap();
    for (entry, program) in [("rock_color_Compute", &sampler.color), ("rock_packed_Compute", &sampler.packed)]
    {
        let drawn = harness::draw(&wgsl, None, entry, &CHANGED.to_uniform(), program.size(), TIME);
        assert_close(drawn.as_flattened(), &image(program, TIME), 1e-4);
    }
}

#[test]
fn a_parameter_that_is_not_finite_is_an_error() {
    let error = EveryTypeSampler::new(&EveryTypeParams { layers: f32::NAN, ..CHANGED }).unwrap_err();
    assert!(error.to_string().contains("layers"), "{error}");
}

#[test]
fn names_and_comments_stay_text() {
    assert_eq!(AWKWARD_GRAPH, awkward().text());
    let sampler =
        AwkwardSampler::new(&AwkwardParams { self_value: 0.25, _3d: 0.75, ..Default::default() }).unwrap();
    assert_eq!([sampler.new_value([0.0; 3], 0.0), sampler.stray([0.0; 3], 0.0)], [0.25, 0.75]);

    // Neither can stand in a raw string.
    for comment in [format!("\"{}", "#".repeat(300)), "\u{202e}".to_owned()] {
        let graph = Graph::parse(&format!("// {comment}\n(nodes: {{\"height\": Output()}})")).unwrap();
        assert!(export(&graph, Target::Rust, "rock").ends_with(&format!("&str = {:?};\n", graph.text())));
    }
}
