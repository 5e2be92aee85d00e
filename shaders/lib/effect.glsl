// What every effect has. Colours are mixed premultiplied, so that what is transparent adds nothing.
#include "lookup.glsl"

uniform vec2 resolution;
uniform sampler2D source;
out vec4 colour;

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
