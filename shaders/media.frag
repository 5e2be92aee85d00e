#version 330 core
// Shows a picture, a text or a clip.

uniform vec2 resolution;
uniform sampler2D media;

uniform float size;   // = 1 [0.05, 4] log
uniform int fit;      // = fit [fit, fill, stretch]
uniform float x;      // = 0 [-1, 1] of its centre, where 1 is the right edge
uniform float y;      // = 0 [-1, 1]
uniform float turn;   // = 0 [-0.5, 0.5] in whole turns
uniform float alpha;  // = 1 [0, 1]
uniform vec3 tint;    // = #ffffff

out vec4 colour;

const int FIT = 0, STRETCH = 2;
const int MOST_TAPS = 4;

// Premultiplied before it is filtered, or the colour hidden in clear pixels would fringe a logo.
vec4 texel(ivec2 place) {
    vec4 straight = texelFetch(media, clamp(place, ivec2(0), textureSize(media, 0) - 1), 0);
    return vec4(straight.rgb, 1.0) * straight.a;
}

vec4 bilinear(vec2 place) {
    ivec2 corner = ivec2(floor(place - 0.5));
    vec2 part = fract(place - 0.5);
    return mix(mix(texel(corner), texel(corner + ivec2(1, 0)), part.x),
               mix(texel(corner + ivec2(0, 1)), texel(corner + ivec2(1, 1)), part.x), part.y);
}

void main() {
    vec2 own = vec2(textureSize(media, 0)), ratio = resolution / own;
    vec2 scale = size * (fit == STRETCH ? ratio : vec2(fit == FIT ? min(ratio.x, ratio.y) : max(ratio.x, ratio.y)));
    float angle = 6.2831853 * turn;
    vec2 offset = mat2(cos(angle), sin(angle), -sin(angle), cos(angle))
                * (gl_FragCoord.xy - resolution * (0.5 + 0.5 * vec2(x, y)));
    vec2 place = offset / scale + own / 2.0;

    // A picture that is shrunk is averaged over the pixel.
    int taps = clamp(int(ceil(0.5 / min(scale.x, scale.y))), 1, MOST_TAPS);
    vec4 sum = vec4(0.0);
    for (int n = 0; n < taps * taps; n++) {
        sum += bilinear(place + ((vec2(n % taps, n / taps) + 0.5) / float(taps) - 0.5) / scale);
    }
    vec2 inside = clamp(own * scale / 2.0 - abs(offset) + 0.5, 0.0, 1.0);
    colour = vec4(tint * sum.rgb / max(sum.a, 1e-5), alpha * inside.x * inside.y * sum.a / float(taps * taps));
}
