//! Thermal and Snow.

use super::{Square, graph_of};

/// Round, with sheer sides.
const TOWER: &str = r#""disc": Circle(radius: 0.2), "tower": Remap(value: Link("disc"), to_min: 0.1, to_max: 0.7), "plain": Output(value: Link("tower"))"#;

fn crumbled(fields: &str) -> [Square; 4] {
    let nodes = format!(r#"{TOWER}, "it": Thermal(height: Link("tower"), resolution: 256, {fields})"#);
    let graph = graph_of("size: 256, tile: true", &nodes, &["value", "wear", "deposit"]);
    ["plain", "value", "wear", "deposit"].map(|output| Square::of(&graph, output))
}

#[test]
fn scree_lies_at_the_angle_of_rest_all_round_and_none_is_lost() {
    for degrees in [25.0_f32, 40.0] {
        let [before, after, wear, deposit] = crumbled(&format!("rest_angle: {degrees}"));
        assert!((after.mean() / before.mean() - 1.0).abs() < 1e-3);
        assert!(wear.share_above(0.5) > 0.003 && after.values[128 * 257] == before.values[128 * 257]);
        let slopes = after.slopes(0.2);
        let bearing =
            |cell: usize| ((cell / 256) as f32 - 127.5).atan2((cell % 256) as f32 - 127.5).to_degrees();
        let is_on_the_apron = |cell: usize| deposit.values[cell] > 0.99 && before.values[cell] < 0.11;
        for sector in 0..16 {
            let is_in_sector = |cell: usize| ((bearing(cell) + 371.25) / 22.5) as i32 % 16 == sector;
            let angle =
                slopes.mean_where(|cell| is_on_the_apron(cell) && is_in_sector(cell)).atan().to_degrees();
            assert!((angle - degrees).abs() < 3.0, "{angle} in sector {sector}, for {degrees}");
        }
    }
}

#[test]
fn nothing_crumbles_that_is_gentle_or_hard_or_given_no_time() {
    for fields in ["strength: 0", "hardness: 1", "depth: 0.002"] {
        let [before, after, ..] = crumbled(fields);
        assert_eq!(after.gaps(&before).share_above(1e-6), 0.0, "{fields}");
    }
}

fn snowed(source: &str, fields: &str) -> [Square; 3] {
    let nodes = format!(
        r#""shape": {source}, "plain": Output(value: Link("shape")), "it": Snow(height: Link("shape"), resolution: 128, {fields})"#
    );
    let graph = graph_of("size: 128", &nodes, &["value", "cover"]);
    ["plain", "value", "cover"].map(|output| Square::of(&graph, output))
}

#[test]
fn snow_lies_above_its_line_and_lasts_longer_in_the_shade() {
    let [ground, top, cover] = snowed("RadialRamp()", "melt: 0");
    assert!(
        ground.cells().all(|cell| top.values[cell] >= ground.values[cell] - 1e-6 && top.values[cell] <= 1.0)
    );
    assert!(cover.mean_where(|cell| (0.6..0.8).contains(&ground.values[cell])) > 0.95);
    assert!(cover.mean_where(|cell| ground.values[cell] < 0.4) < 0.01);

    let [.., cover] = snowed("RadialRamp()", "melt: 0.6, sun: 90");
    assert!(cover.mean_where(|cell| cell % 128 < 64) > 1.3 * cover.mean_where(|cell| cell % 128 >= 64));
}

#[test]
fn snow_slides_off_steep_rock_and_gathers_at_its_foot() {
    let [ground, top, cover] = snowed("RadialRamp(radius: 0.2)", "line: -1, depth: 0.4");
    assert!(cover.mean_where(|cell| (0.3..0.9).contains(&ground.values[cell])) < 0.05);
    let thickness = top.gaps(&ground);
    assert!((thickness.values[0] - 0.005).abs() < 1e-4);
    assert!(thickness.mean_where(|cell| (1e-6..0.03).contains(&ground.values[cell])) > 0.015);
}
