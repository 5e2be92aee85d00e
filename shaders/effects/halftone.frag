#version 330 core
// Three screens of red, green and blue dots, as in print. The kick fattens the dots.
#include "../lib/effect.glsl"
#include "../lib/motion.glsl"
#include "../lib/shapes.glsl"

uniform float dots;    // = 45 [10, 120] log along the shorter side
uniform float spread;  // = 0 [0, 1] turns the three screens apart
uniform float weight;  // = 1 [0.5, 1.6]
uniform float turns;   // integral of spin = 0 [-0.1, 0.1]
uniform float punch;   // = 0.4 [0, 1]

void main() {
    vec2 point = centred(resolution);
    float scale = 0.5 * dots, pixel = scale * pixel_width(resolution), alpha = 0.0;
    vec3 rgb = vec3(0.0);
    for (int ink = 0; ink < 3; ink++) {
        mat2 mesh = rotation(PI / 4.0 + turned(turns) + spread * float(ink - 1) * PI / 6.0);
        vec2 place = scale * mesh * point, middle = floor(place) + 0.5;
        // Part of the way to the dot's middle: the dots stay round, and thin lines are not lost between them.
        vec4 texel = seen(mix(place, middle, 0.7) * mesh / scale);
        float radius = 0.55 * weight * (1.0 + 0.4 * punch * kick()) * pow(texel[ink], 0.7);
        float cover = fill(length(place - middle) - radius, 0.7 * pixel) * min(2.0 * radius / pixel, 1.0);
        rgb[ink] = mix(cover, min(PI * radius * radius, 1.0), smoothstep(0.25, 0.5, pixel));
        rgb[ink] *= mix(0.55, 1.0, texel[ink]);
        alpha += texel.a / 3.0;
    }
    colour = shown(rgb, alpha);
}
