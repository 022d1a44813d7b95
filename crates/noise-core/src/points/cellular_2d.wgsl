//! Cellular noise in 2D. Make any change to `cellular_3d.wgsl` too, which differs only in its axes.
//! `shader.rs` leaves out `period`, `clock` and `clock_period` for a kernel that has no use for them.

// From the position to the point of the cell that is `hop` cells from its own.
fn lib_CellPoint2(position: vec2f, hop: vec2i, jitter: f32, seed: u32, period: vec2f, clock: f32, clock_period: f32) -> vec2f {
    let center = floor(position) - position + 0.5 + vec2f(hop);
    return lib_Offset2(vec2i(floor(position)) + hop, seed, period, clock, clock_period) * jitter + center;
}

// No point outside the adjacent cells is as near as this.
fn lib_CellHorizon2(position: vec2f, jitter: f32) -> f32 {
    return 1.999 - 0.5 * jitter - lib_Chebyshev2(fract(position) - 0.5);
}

// Each call gives a constant reach, so that a driver can unroll the loops.
fn lib_SearchNearest2(position: vec2f, seed: u32, period: vec2f, clock: f32, clock_period: f32, controls: vec2f, reach: i32) -> f32 {
    var least = 64.0;
    for (var y = -reach; y <= reach; y++) {
        for (var x = -reach; x <= reach; x++) {
            let hop = vec2i(x, y);
            let offset = lib_CellPoint2(position, hop, controls.x, seed, period, clock, clock_period);
            least = min(least, lib_SquaredLength2(offset));
        }
    }
    return sqrt(least);
}

// `controls` are jitter and smoothness. A wider search is rarely needed.
fn lib_CellularNearest2(position: vec2f, seed: u32, period: vec2f, clock: f32, clock_period: f32, controls: vec2f) -> f32 {
    var least = lib_SearchNearest2(position, seed, period, clock, clock_period, controls, 1);
    if least >= lib_CellHorizon2(position, controls.x) {
        least = lib_SearchNearest2(position, seed, period, clock, clock_period, controls, 2);
    }
    return saturate(least * distance_scale);
}

// Each call gives a constant reach, so that a driver can unroll the loops.
fn lib_SearchTwoNearest2(position: vec2f, seed: u32, period: vec2f, clock: f32, clock_period: f32, controls: vec2f, reach: i32) -> vec2f {
    var least = vec2f(64.0);
    for (var y = -reach; y <= reach; y++) {
        for (var x = -reach; x <= reach; x++) {
            let hop = vec2i(x, y);
            let offset = lib_CellPoint2(position, hop, controls.x, seed, period, clock, clock_period);
            let rank = lib_SquaredLength2(offset);
            least = min(least, vec2f(rank, max(least.x, rank)));
        }
    }
    return sqrt(least);
}

// `controls` are jitter and smoothness. A wider search is rarely needed.
fn lib_CellularTwoNearest2(position: vec2f, seed: u32, period: vec2f, clock: f32, clock_period: f32, controls: vec2f) -> vec2f {
    var least = lib_SearchTwoNearest2(position, seed, period, clock, clock_period, controls, 1);
    if least.y >= lib_CellHorizon2(position, controls.x) {
        least = lib_SearchTwoNearest2(position, seed, period, clock, clock_period, controls, 2);
    }
    return saturate(least * distance_scale);
}

// The way to the cell of the nearest point. A wider search is rarely needed.
fn lib_NearestHop2(position: vec2f, seed: u32, period: vec2f, clock: f32, clock_period: f32, controls: vec2f) -> vec2i {
    var nearest: vec2i;
    for (var reach = 1; reach <= 2; reach++) {
        var least = 64.0;
        for (var y = -reach; y <= reach; y++) {
            for (var x = -reach; x <= reach; x++) {
                let hop = vec2i(x, y);
                let offset = lib_CellPoint2(position, hop, controls.x, seed, period, clock, clock_period);
                let rank = lib_SquaredLength2(offset);
                nearest = select(nearest, hop, rank < least);
                least = min(least, rank);
            }
        }
        if sqrt(least) < lib_CellHorizon2(position, controls.x) { break; }
    }
    return nearest;
}

fn lib_CellularOffset2(position: vec2f, seed: u32, period: vec2f, clock: f32, clock_period: f32, controls: vec2f) -> vec2f {
    let hop = lib_NearestHop2(position, seed, period, clock, clock_period, controls);
    return lib_CellPoint2(position, hop, controls.x, seed, period, clock, clock_period);
}

fn lib_CellularPoint2(position: vec2f, seed: u32, period: vec2f, clock: f32, clock_period: f32, controls: vec2f) -> vec2f {
    return lib_CellPoint2(position, vec2i(0), controls.x, seed, period, clock, clock_period);
}

fn lib_CellularCell2(position: vec2f, seed: u32, period: vec2f, clock: f32, clock_period: f32, controls: vec2f) -> vec2f {
    let point = vec2i(floor(position)) + lib_NearestHop2(position, seed, period, clock, clock_period, controls);
    return vec2f(lib_Wrap2(point, period));
}

// Twice the distance to the nearest plane half way between the nearest point and another.
fn lib_CellularEdge2(position: vec2f, seed: u32, period: vec2f, clock: f32, clock_period: f32, controls: vec2f) -> f32 {
    let nearest = lib_CellularOffset2(position, seed, period, clock, clock_period, controls);
    var least = 64.0;
    for (var reach = 1; reach <= 2; reach++) {
        for (var y = -reach; y <= reach; y++) {
            for (var x = -reach; x <= reach; x++) {
                let hop = vec2i(x, y);
                let offset = lib_CellPoint2(position, hop, controls.x, seed, period, clock, clock_period);
                let apart = offset - nearest;
                if dot(apart, apart) > 1e-8 { least = min(least, dot(offset + nearest, apart) / length(apart)); }
            }
        }
        if least + length(nearest) < lib_CellHorizon2(position, controls.x) { break; }
    }
    return saturate(least * distance_scale);
}

// The quadratic smooth minimum of the distances. `controls` are jitter and smoothness.
fn lib_CellularSmooth2(position: vec2f, seed: u32, period: vec2f, clock: f32, clock_period: f32, controls: vec2f) -> f32 {
    let reach = 2;
    let width = max(controls.y, 1e-6);
    var least = 64.0;
    for (var y = -reach; y <= reach; y++) {
        for (var x = -reach; x <= reach; x++) {
            let hop = vec2i(x, y);
            let offset = lib_CellPoint2(position, hop, controls.x, seed, period, clock, clock_period);
            let gap = sqrt(lib_SquaredLength2(offset));
            let overlap = max(width - abs(gap - least), 0.0);
            least = min(least, gap) - overlap * overlap * (0.25 / width);
        }
    }
    return saturate(least * distance_scale);
}
