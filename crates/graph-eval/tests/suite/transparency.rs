//! A colour counts for as much as its alpha, wherever colours are mixed.

use crate::support::{assert_close, program};

fn color_of(nodes: &str) -> [f32; 4] {
    program("", nodes).sample([0.25, 0.25, 0.0], 0.0)
}

#[test]
fn half_way_from_clear_to_white_is_white_at_half_alpha() {
    let ramp =
        |space| format!(r##""it": Colorize(stops: [(0, "#00000000"), (1, "#ffffff")], space: {space})"##);
    let others = [
        r##""it": Mix(a: "#00000000", b: "#ffffff")"##,
        r##""it": Mix(a: "#ffffff", b: "#ff000000")"##,
        r##""it": Blend(base: "#00000000", layer: "#ffffff", opacity: 0.5)"##,
        r##""it": Switch(a: "#00000000", b: "#ffffff", index: 0.5, fade: true)"##,
    ];
    // White at x = 0.25, and clear at 0.5 and beyond.
    let step = r##""here": Position(), "step": Compare(a: Link("here", "x"), b: 0.3, then: "#00000000", otherwise: "#ffffff")"##;
    let sums = [
        format!(r#"{step}, "it": Octaves(source: Link("step"), count: 2, gain: 1, shift: 0)"#),
        format!(
            r#"{step}, "solid": Triplanar(source: Link("step"), normal: (1, 1, 0)),
            "it": Transform(source: Link("solid"), offset: (0, 0, -0.5))"#
        ),
    ];
    for nodes in
        ["Oklab", "Linear", "Srgb"].map(ramp).into_iter().chain(others.map(str::to_owned)).chain(sums)
    {
        let color = color_of(&nodes);
        assert!(
            color.iter().zip([1.0, 1.0, 1.0, 0.5]).all(|(a, b)| (a - b).abs() < 1e-5),
            "{color:?}: {nodes}"
        );
    }
}

#[test]
fn a_mixture_is_that_of_the_premultiplied_colours() {
    let mixed = color_of(r#""it": Mix(a: Color(1, 0, 0, 0.25), b: Color(0, 0, 1, 0.75))"#);
    assert_close(&mixed, &[0.25, 0.0, 0.75, 0.5], 1e-6);
}

#[test]
fn data_and_the_ends_of_a_mixture_are_left_alone() {
    assert_eq!(color_of(r#""it": Mix(a: (0, 0, 0, 0), b: (1, 1, 1, 1))"#), [0.5; 4]);
    assert_eq!(color_of(r#""it": Mix(a: Color(1, 0, 0, 0), b: Color(0, 0, 1, 0))"#), [0.5, 0.0, 0.5, 0.0]);
    assert_eq!(
        color_of(r#""it": Mix(a: Color(1, 1, 1, 1), b: Color(1, 0, 0, 0), factor: 1)"#),
        [1.0, 0.0, 0.0, 0.0]
    );
    // Here the alpha passes through 0.
    let overshot = color_of(r#""it": Mix(a: Color(1, 0, 0, 0.5), b: Color(0, 0, 1, 1), factor: -0.999)"#);
    assert!(overshot.iter().all(|component| component.abs() < 2.0), "{overshot:?}");
}

#[test]
fn layers_of_one_hue_keep_it_whatever_their_gain() {
    for layers in ["gain: 0.5", "gain: -0.3", "gain: -0.9, count: 2"] {
        let color = color_of(&format!(
            r##""noise": Perlin(frequency: 5), "veil": Colorize(value: Link("noise"), stops: [(0, "#ff000000"), (1, "#ff0000")]),
            "it": Octaves(source: Link("veil"), {layers})"##
        ));
        assert_close(&color[..3], &[1.0, 0.0, 0.0], 1e-4);
    }
}
