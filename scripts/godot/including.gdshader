shader_type spatial;
render_mode unshaded;

#include "rock.gdshaderinc"

void fragment() {
    vec3 color = rock_All(vec3(UV, 0.0), TIME, rock_Uniforms(OUTPUT_IS_SRGB)).color.rgb;
    ALBEDO = rock_ForGodot(color, OUTPUT_IS_SRGB);
}
