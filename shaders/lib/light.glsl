// Light that adds up, and the film that records it.
#include "noise.glsl"
#include "palette.glsl"

// The light of a tint whose hue has been turned. Squaring stands in for the sRGB curve.
vec3 lamp(vec3 tint, float turns) {
    vec3 rgb = max(turn_hue(tint, turns), 0.0);
    return rgb * rgb;
}

// 1 at the source, a half at `reach`, and a long tail.
float halo(float gap, float reach) {
    return reach * reach / (gap * gap + reach * reach);
}

// A bell that is 1 at the source and exactly 0 beyond `reach`.
float bell(float gap, float reach) {
    float inside = max(1.0 - gap * gap / (reach * reach), 0.0);
    return inside * inside * inside;
}

// A bright line. One that is thinner than a pixel is drawn wider and dimmer, so that it never breaks up.
float filament(float gap, float width, float pixel) {
    float drawn = width + 0.7 * pixel, core = halo(gap, drawn);
    return core * core * width / drawn;
}

// Any amount of light as a colour: the faintest sinks to black, the strongest burns white, and grain hides the bands.
vec4 exposed(vec3 light) {
    const float TOE = 0.015, SPILL = 0.035;
    light = max(light, 0.0);
    float sum = light.r + light.g + light.b;
    light = light * sum / (sum + TOE) + SPILL * sum * sum / (sum + 4.0);
    vec3 rgb = sqrt(1.0 - 1.0 / (1.0 + light * (1.0 + light)));
    return vec4(rgb + (hash(ivec2(gl_FragCoord.xy)) - 0.5) / 255.0, 1.0);
}
