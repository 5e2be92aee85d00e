/*{
    "DESCRIPTION": "A wall of square pixels or round lamps, which swell on the kick.",
    "PASSES": [
        {"TARGET": "means", "WIDTH": "2*ceil(80*$WIDTH/min($WIDTH,$HEIGHT))", "HEIGHT": "2*ceil(80*$HEIGHT/min($WIDTH,$HEIGHT))"},
        {}
    ]
}*/
// Each cell is averaged once, into its own texel, so that thin lines do not twinkle.
#include "../lib/effect.glsl"
#include "../lib/shapes.glsl"

uniform float cells;      // = 40 [6, 160] log along the shorter side
uniform float gap;        // = 0.2 [0, 0.7]
uniform float roundness;  // = 0.4 [0, 1]
uniform float punch;      // = 0.5 [0, 1]

const int TAPS = 8;

vec4 averaged(vec2 cell) {
    if (any(greaterThan(abs(cell), 0.5 * cells * corner(IMG_SIZE(source)) + 1.0))) return vec4(0.0);
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < TAPS * TAPS; tap++) {
        vec2 within = (vec2(tap % TAPS, tap / TAPS) + 0.5) / float(TAPS);
        vec4 texel = premultiplied(look_up(source, 2.0 * (cell + within) / cells, IMG_SIZE(source)));
        sum += vec4(texel.rgb * texel.rgb, texel.a);
    }
    sum /= float(TAPS * TAPS);
    return vec4(sqrt(sum.rgb), sum.a);
}

vec4 wall() {
    vec2 place = 0.5 * cells * centred(resolution);
    vec4 mean = textureLod(means, 0.5 + (floor(place) + 0.5) / IMG_SIZE(means), 0.0);
    float pixel = 0.5 * cells * pixel_width(resolution), swell = punch * kick();
    float reach = 0.5 - 0.5 * gap * (1.0 - 1.5 * swell * strongest(mean.rgb)), bend = roundness * reach;
    // With no gap, the soft edge lies outside the cell. Cells too small to draw are their mean.
    float edge = box(fract(place) - 0.5, vec2(reach - bend)) - bend - 0.7 * pixel * max(1.0 - 10.0 * gap, 0.0);
    float area = min(4.0 * reach * reach - (4.0 - PI) * bend * bend, 1.0);
    float cover = mix(fill(edge, 0.7 * pixel), area, smoothstep(0.25, 0.5, pixel));
    return shown(mean.rgb * cover * (1.0 + 1.2 * gap + 0.4 * swell), mean.a);
}

void main() {
    if (PASSINDEX == 0) colour = averaged(floor(gl_FragCoord.xy) - 0.5 * resolution);
    else colour = wall();
}
