#version 330 core
// A colour grade: hue, exposure and contrast, then one colour for the shadows and one for the highlights.
#include "../lib/effect.glsl"
#include "../lib/palette.glsl"

uniform float exposure;    // = 0.3 [-2, 2] stops
uniform float contrast;    // = 1.25 [0.5, 3] log
uniform float saturation;  // = 1.25 [0, 2]
uniform float hue;         // = 0 [-0.5, 0.5] turns
uniform float toning;      // = 0.7 [0, 1] at 1, only the two colours are left
uniform vec3 shadows;      // = #2814c8
uniform vec3 highlights;   // = #ff8030
uniform float vignette;    // = 0.35 [0, 1]

const float PIVOT = 0.4;

void main() {
    vec2 uv = gl_FragCoord.xy / resolution;
    vec4 texel = texture(source, uv);
    vec3 rgb = clamp(turn_hue(texel.rgb, hue) * exp2(exposure / 2.2), 0.0, 1.0);

    // An S-curve that leaves black, the pivot and white where they are.
    vec3 dark = PIVOT * pow(rgb / PIVOT, vec3(contrast));
    vec3 bright = 1.0 - (1.0 - PIVOT) * pow((1.0 - rgb) / (1.0 - PIVOT), vec3(contrast));
    rgb = mix(dark, bright, step(PIVOT, rgb));

    float grey = mix(luma(rgb), strongest(rgb), 0.5);
    vec3 toned = mix(shadows * min(grey / 0.3, 1.0), highlights, smoothstep(0.2, 0.7, grey));
    rgb = mix(rgb, mix(toned, vec3(1.0), 0.8 * smoothstep(0.75, 1.0, grey)), toning);
    rgb = clamp(mix(vec3(luma(rgb)), rgb, saturation), 0.0, 1.0);
    colour = vec4(rgb * (1.0 - vignette * smoothstep(0.2, 0.72, length(uv - 0.5))), texel.a);
}
