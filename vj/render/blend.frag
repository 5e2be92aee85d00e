#version 330 core
// A layer, with premultiplied alpha, over an opaque picture. The modes are in the order of BLENDS.
uniform sampler2D base, top;
uniform int mode;
uniform bool has_base, has_alpha;
uniform float opacity;
out vec4 colour;

vec3 blended(vec3 under, vec3 over) {
    vec3 product = under * over, screen = under + over - product;
    if (mode == 1) return min(under + over, 1.0);
    if (mode == 2) return screen;
    if (mode == 3) return product;
    if (mode == 4) return abs(under - over);
    if (mode == 5) return max(under, over);
    if (mode == 6) return min(under, over);
    if (mode == 7) return mix(2.0 * product, 2.0 * screen - 1.0, step(0.5, under));
    return over;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 under = texelFetch(base, pixel, 0).rgb * float(has_base);
    vec4 over = texelFetch(top, pixel, 0);
    float alpha = has_alpha ? over.a : 1.0;
    colour = vec4(mix(under, blended(under, min(over.rgb / max(alpha, 1e-4), 1.0)), alpha * opacity), 1.0);
}
