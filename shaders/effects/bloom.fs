/*{
    "DESCRIPTION": "Bright things glow, near and far, and more on the kick.",
    "PASSES": [
        {"TARGET": "near", "FLOAT": true, "WIDTH": "144*$WIDTH/min($WIDTH,$HEIGHT)", "HEIGHT": "144*$HEIGHT/min($WIDTH,$HEIGHT)"},
        {"TARGET": "near"},
        {"TARGET": "near"},
        {"TARGET": "far", "FLOAT": true, "WIDTH": "48*$WIDTH/min($WIDTH,$HEIGHT)", "HEIGHT": "48*$HEIGHT/min($WIDTH,$HEIGHT)"},
        {"TARGET": "far"},
        {}
    ]
}*/
// The buffers have the same size for any picture, so the glow has the same shape and cost.
#include "../lib/effect.glsl"
#include "../lib/noise.glsl"

uniform float drop;

uniform float amount;     // = 0.75 [0, 4]
uniform float threshold;  // = 0.45 [0, 0.9] what is darker does not glow
uniform float radius;     // = 1 [0.3, 2] log
uniform float streak;     // = 0.2 [0, 1] draws the glow out sideways
uniform float punch;      // = 0.4 [0, 1]

// The mean of the bright light under this texel. Squaring stands in for the sRGB curve.
vec3 gathered() {
    int taps = int(clamp(ceil(IMG_SIZE(source).y / resolution.y / 2.0), 2.0, 8.0));
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < taps * taps; tap++) {
        vec2 within = (vec2(tap % taps, tap / taps) + 0.5) / float(taps);
        vec3 rgb = premultiplied(textureLod(source, (floor(gl_FragCoord.xy) + within) / resolution, 0.0)).rgb;
        sum += rgb * rgb * smoothstep(threshold - 0.1, threshold + 0.3, strongest(rgb));
    }
    return sum / float(taps * taps);
}

// Along one axis, out to `reach` in the units of `centred`, with a tap for about every texel.
vec3 blurred(sampler2D picture, vec2 reach) {
    int taps = int(ceil(length(reach / corner(resolution) * IMG_SIZE(picture)) / 2.5));
    vec4 sum = vec4(0.0);
    for (int tap = -taps; tap <= taps; tap++) {
        float along = float(tap) / float(taps + 1), weight = 1.0 - along * along;
        weight *= weight * weight / (1.0 + 6.0 * along * along);
        sum += vec4(look_up(picture, centred(resolution) + along * reach, resolution).rgb, 1.0) * weight;
    }
    return sum.rgb / sum.a;
}

vec4 lit() {
    vec2 uv = gl_FragCoord.xy / resolution;
    vec4 picture = premultiplied(textureLod(source, uv, 0.0));
    vec3 glow = 0.9 * textureLod(near, uv, 0.0).rgb + 0.45 * textureLod(far, uv, 0.0).rgb;
    glow *= amount * (1.0 + punch * (1.5 * kick() + drop));
    // A toe in each channel keeps the blacks black and the colours rich, and grain hides the bands.
    glow *= glow / (glow + 0.06);
    vec3 light = sqrt(max(1.0 - (1.0 - picture.rgb * picture.rgb) * exp(-glow), 0.0));
    float grain = (hash(ivec2(gl_FragCoord.xy)) - 0.5) / 255.0;
    return shown(light + grain * min(1000.0 * strongest(glow), 1.0), picture.a);
}

void main() {
    vec2 reach = radius * (PASSINDEX < 3 ? 0.14 : 0.7) * vec2(1.0 + 2.0 * streak, 1.0 - 0.7 * streak);
    reach *= PASSINDEX == 1 || PASSINDEX == 3 ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    if (PASSINDEX == 0) colour = vec4(gathered(), 1.0);
    else if (PASSINDEX < 4) colour = vec4(blurred(near, reach), 1.0);
    else if (PASSINDEX == 4) colour = vec4(blurred(far, reach), 1.0);
    else colour = lit();
}
