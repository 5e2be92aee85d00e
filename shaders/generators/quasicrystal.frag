#version 330 core
// Plane waves of equal strength, evenly turned. Their sum never repeats, and folding it makes the bands.
#include "palette.glsl"
#include "plane.glsl"

uniform vec2 resolution;

uniform float order;       // = 7 [1, 16] how many waves
uniform float width;       // = 157 [10, 400] log radians across the picture
uniform float phase;       // integral of speed = 1 [-8, 8]
uniform float scale;       // = 7 [0.5, 16] how often the sum folds
uniform float angle;       // integral of spin = 0 [-1, 1]
uniform float saturation;  // = 0 [0, 1]
uniform float hue;         // = 0 [0, 1]
uniform float glow;        // = 0 [0, 1] light from the centre
uniform vec3 shade;        // = #2a14c8
uniform vec3 light;        // = #19f0d7

out vec4 colour;

// A wave that is joining gains strength as the others make room for it, so a fractional order morphs.
float waves(vec2 point) {
    vec2 direction = vec2(1.0, 0.0);
    mat2 turn = rotation(PI / order);
    float wrapped = mod(phase, TAU), sum = 0.0;
    for (float n = 0.0; n < order; n++) {
        sum += min(order - n, 1.0) * cos(dot(point, direction) + wrapped);
        direction = turn * direction;
    }
    return sum;
}

void main() {
    vec2 point = rotation(angle) * (gl_FragCoord.xy - resolution / 2.0) * width / resolution.x;
    float z = waves(point) / order;
    float grey = abs(mod(scale * z + 1.0, 2.0) - 1.0);

    float radius = length(centred(resolution));
    float lit = grey * (1.0 - 0.25 * radius) + glow * grey * exp(-radius * radius);
    vec3 tinted = turn_hue(ramp(lit, shade, light), hue + 0.12 * z);
    colour = vec4(mix(vec3(grey), tinted, saturation), 1.0);
}
