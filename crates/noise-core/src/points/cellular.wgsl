// From the position to the point of the cell that is `hop` cells from its own.
fn lib_$VariantCellPoint$D(position: $vec, hop: $ivec, jitter: f32, $parameters) -> $vec {
    let center = floor(position) - position + 0.5 + $vec(hop);
    return lib_$VariantOffset$D($ivec(floor(position)) + hop, $arguments) * jitter + center;
}

// No point outside the adjacent cells is as near as this.
fn lib_CellHorizon$D(position: $vec, jitter: f32) -> f32 {
    return 1.999 - 0.5 * jitter - lib_Chebyshev$D(fract(position) - 0.5);
}

fn lib_Manhattan$D(offset: $vec) -> f32 {
    return abs(offset.x) + abs(offset.y)$[| + abs(offset.z)];
}

fn lib_Chebyshev$D(offset: $vec) -> f32 {
    return $[max(abs(offset.x), abs(offset.y))|max(max(abs(offset.x), abs(offset.y)), abs(offset.z))];
}

// Each call gives a constant reach, so that a driver can unroll the loops.
fn lib_$Variant$MetricSearchNearest$D(position: $vec, $parameters, controls: vec2f, reach: i32) -> f32 {
    var least = 64.0;
    $each
        least = min(least, $rank);
    $end
    return $root(least);
}

// `controls` are jitter and smoothness. A wider search is rarely needed.
fn lib_$Variant$MetricCellularNearest$D(position: $vec, $parameters, controls: vec2f) -> f32 {
    var least = lib_$Variant$MetricSearchNearest$D(position, $arguments, controls, 1);
    if least >= lib_CellHorizon$D(position, controls.x) {
        least = lib_$Variant$MetricSearchNearest$D(position, $arguments, controls, 2);
    }
    return saturate(least * $scale);
}

// `controls` are jitter and smoothness. A wider search is rarely needed.
fn lib_$Variant$MetricCellularTwoNearest$D(position: $vec, $parameters, controls: vec2f) -> vec2f {
    var least: vec2f;
    for (var reach = 1; reach <= 2; reach++) {
        least = vec2f(64.0);
        $each
            let rank = $rank;
            least = min(least, vec2f(rank, max(least.x, rank)));
        $end
        if $root(least.y) < lib_CellHorizon$D(position, controls.x) { break; }
    }
    return saturate($root(least) * $scale);
}

// The way to the cell of the nearest point. A wider search is rarely needed.
fn lib_$Variant$MetricNearestHop$D(position: $vec, $parameters, controls: vec2f) -> $ivec {
    var nearest: $ivec;
    for (var reach = 1; reach <= 2; reach++) {
        var least = 64.0;
        $each
            let rank = $rank;
            nearest = select(nearest, hop, rank < least);
            least = min(least, rank);
        $end
        if $root(least) < lib_CellHorizon$D(position, controls.x) { break; }
    }
    return nearest;
}

fn lib_$Variant$MetricCellularOffset$D(position: $vec, $parameters, controls: vec2f) -> $vec {
    let hop = lib_$Variant$MetricNearestHop$D(position, $arguments, controls);
    return lib_$VariantCellPoint$D(position, hop, controls.x, $arguments);
}

fn lib_$Variant$MetricCellularCell$D(position: $vec, $parameters, controls: vec2f) -> $vec {
    let point = $ivec(floor(position)) + lib_$Variant$MetricNearestHop$D(position, $arguments, controls);
    return $vec($wrapped);
}

// Twice the distance to the nearest plane half way between the nearest point and another.
fn lib_$Variant$MetricCellularEdge$D(position: $vec, $parameters, controls: vec2f) -> f32 {
    let nearest = lib_$Variant$MetricCellularOffset$D(position, $arguments, controls);
    var least = 64.0;
    for (var reach = 1; reach <= 2; reach++) {
        $each
            let apart = offset - nearest;
            if dot(apart, apart) > 1e-8 { least = min(least, dot(offset + nearest, apart) / length(apart)); }
        $end
        if least + length(nearest) < lib_CellHorizon$D(position, controls.x) { break; }
    }
    return saturate(least * $scale);
}

// The quadratic smooth minimum of the distances. `controls` are jitter and smoothness.
fn lib_$Variant$MetricCellularSmooth$D(position: $vec, $parameters, controls: vec2f) -> f32 {
    let reach = 2;
    let width = max(controls.y, 1e-6);
    var least = 64.0;
    $each
        let gap = $root($rank);
        let overlap = max(width - abs(gap - least), 0.0);
        least = min(least, gap) - overlap * overlap * (0.25 / width);
    $end
    return saturate(least * $scale);
}
