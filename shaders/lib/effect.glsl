// What every effect has. Colours are mixed premultiplied, so that what is transparent adds nothing.
#include "lookup.glsl"

uniform vec2 resolution;
uniform sampler2D source;
uniform float bass;
uniform float bass_hit;
uniform float beat;
out vec4 colour;

// 1 on a kick, then falling. A wall of bass has no onsets, so there the beat stands in for them.
float kick() {
    float left = 1.0 - fract(beat);
    return max(bass_hit, 0.8 * smoothstep(0.4, 0.85, bass) * left * left * left * left);
}

vec4 premultiplied(vec4 straight) {
    return vec4(straight.rgb, 1.0) * straight.a;
}

// The source, premultiplied, at a place in the units of `centred`.
vec4 seen(vec2 point) {
    return premultiplied(clamp(look_up(source, point, resolution), 0.0, 1.0));
}

// Premultiplied light as an effect's output. Light that spills from a logo brings its own alpha.
vec4 shown(vec3 light, float alpha) {
    light = clamp(light, 0.0, 1.0);
    alpha = max(alpha, strongest(light));
    return vec4(light / max(alpha, 1e-5), alpha);
}
