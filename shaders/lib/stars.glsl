// A sky with one star in each unit square.
#include "light.glsl"
#include "motion.glsl"

// Most stars are faint. `sparkle` flares a few, and `clock` passes the flare from star to star.
float stars(vec2 point, float pixel, float clock, float sparkle) {
    vec3 dice = hash3(ivec2(floor(point)));
    float gap = length(fract(point) - 0.2 - 0.6 * dice.xy);
    float rank = dice.z * dice.z * dice.z;
    float flare = sparkle * pulse(clock + 7.0 * dice.x);
    return filament(gap, 0.012 + 0.012 * flare, pixel) * bell(gap, 0.2) * rank * rank * (3.0 + 12.0 * flare);
}
