#version 330 core
// A flight towards a furnace, through an endless frame of girders that are each a frame of smaller girders.
// The kick sends a wave of heat ahead, the mids hollow the iron, and the hats spark in its smallest cells.
#include "motion.glsl"
#include "rig.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float bass, mid, high_hit, high_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-4, 4]
uniform float scale;     // = 1 [0.5, 2] log the length of the lens
uniform float shape;     // = 0 [0, 1] openings from square to eight-sided
uniform float detail;    // = 0.6 [0, 1] the size of the smallest holes
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.5 [0, 1] the furnace
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float twist;     // = 0.3 [-1, 1] wrings the frame
uniform vec3 shade;      // = #20a0ff the light in the cells
uniform vec3 light;      // = #ff5c14 the fire

out vec4 colour;

const int STEPS = 44;
const float NEAR = 0.25, FAR = 4.2;
const vec3 CELLS = vec3(1.0, 4.0, 16.0);  // in a unit of length, at each size

// Three shafts cross in each cell. The two smallest coordinates are a point's place across the nearest one.
float from_shaft(vec3 cell) {
    vec3 gap = abs(fract(cell) - 0.5);
    float least = min(gap.x, min(gap.y, gap.z)), middle = max(min(gap.x, gap.y), min(max(gap.x, gap.y), gap.z));
    return max(middle, (middle + least) * (0.5 + 0.21 * shape));
}

// How far a point is inside the shafts of each size.
vec3 clearances(vec3 point) {
    vec3 bores = vec3(0.375, 0.25, 0.08 + 0.22 * detail + 0.04 * reaction * mid);
    vec3 gaps = vec3(from_shaft(point + 0.5), from_shaft(point * CELLS.y + 0.5), from_shaft(point * CELLS.z));
    return (bores - gaps) / CELLS;
}

// The iron is wherever no shaft is.
float from_iron(vec3 point) {
    vec3 clear = clearances(point);
    return max(clear.x, max(clear.y, clear.z));
}

vec3 normal_at(vec3 point, float blur) {
    vec2 nudge = vec2(blur, 0.0);
    vec3 rise = vec3(from_iron(point + nudge.xyy), from_iron(point + nudge.yxy), from_iron(point + nudge.yyx));
    return normalize(rise - from_iron(point) + 1e-7);
}

// The place at a range along a ray. The turn is a rational one, which needs no sines.
vec3 along(vec3 ray, float range) {
    float tangent = (0.2 * twist + 0.05 * reaction * build) * range * ray.z, square = tangent * tangent;
    vec2 turn = vec2(1.0 - square, 2.0 * tangent) / (1.0 + square);
    return vec3(range * (turn.x * ray.xy + turn.y * vec2(-ray.y, ray.x)), range * ray.z + fract(0.25 * phase));
}

// The light that leaves the iron. `ahead` is its distance along the flight.
vec3 iron(vec3 point, float ahead, float blur, vec3 fire, vec3 cold) {
    vec3 normal = normal_at(point, blur), clear = clearances(point);
    float inward = max(dot(normal.xy, -point.xy) * inversesqrt(dot(point.xy, point.xy) + 1e-4), 0.0);
    float skin = bell(clear.x, 0.09), hollow = (1.0 - bell(max(clear.x, clear.y), 0.012 + blur)) * skin;
    float heat = reaction * energy * (0.4 + 0.6 * bass) * bell(ahead - 0.3 - 2.6 * fract(beat), 0.45);
    ivec3 cell = ivec3(mod(floor(point * CELLS.z), CELLS.z));
    float spark = reaction * high_hit * bell(fract(0.4 * high_time + hash(ivec2(cell.x + 16 * cell.y, cell.z))), 0.4);
    vec3 depth = max(clear.x, max(clear.y, clear.z)) - clear;
    float frame = filament(max(depth.x, depth.y), 0.003, blur);
    float sheen = halo(length(point.xy) / (ahead + 0.01), 0.25);

    vec3 lit = cold * (0.03 * max(-normal.z, 0.0) * skin + hollow * (0.45 + 6.0 * spark)) / (1.0 + ahead * ahead);
    lit += fire * inward * inward * skin * (sheen * sheen * 1.6 + 0.35 * heat * halo(depth.y, 0.025));
    return lit + fire * frame * (7.0 + 22.0 * heat);
}

// What one ray sees. `cone` is the width of a pixel at a range of 1.
vec3 seen(vec3 ray, float cone, vec3 fire, vec3 cold) {
    float range = NEAR;
    for (int n = 0; n < STEPS; n++) {
        float gap = from_iron(along(ray, range));
        if (gap < 0.25 * cone * range || range > FAR) break;
        range += gap;
    }
    float clear = bell(range, FAR), off_axis = length(ray.xy);
    float blaze = 1.5 + 12.0 * glow + 10.0 * reaction * (build + drop);
    float furnace = halo(off_axis, 0.06) * bell(off_axis, 0.8) * blaze;
    vec3 surface = iron(along(ray, range), range * ray.z, 0.0005 + 0.7 * cone * range, fire, cold);
    return surface * clear + (fire + 0.03) * furnace * (1.0 - clear) * (1.0 - clear);
}

void main() {
    vec2 reach = corner(resolution);
    float punch = 0.035 * energy * pulse(beat) + 0.4 * build - 0.25 * drop;
    float lens = scale * 0.85 * sqrt(max(reach.x, reach.y)) * (1.0 + reaction * punch);
    float pixel = pixel_width(resolution);
    mat2 roll = rotation(turned(0.009 * phase));
    Rig lamps = rig(master_palette, shade, light, light, hue);

    // Two rays a pixel smooth the outlines.
    colour = vec4(0.0);
    for (float side = -0.25; side < 0.5; side += 0.5) {
        vec3 ray = normalize(vec3(roll * (centred(resolution) + side * pixel), lens));
        colour += 0.5 * exposed(seen(ray, pixel / lens, lamps.light, lamps.shade));
    }
}
