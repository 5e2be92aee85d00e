// A scene's three colours, and the master palette that can stand in for them.
#include "light.glsl"

// A deep colour, a bright one, and one for details.
struct Rig {
    vec3 shade, light, accent;
};

// The shade, light and accent of each palette, as hex colours.
ivec3 swatches(float palette) {
    return palette < 1.5 ? ivec3(0xEB240A, 0xFF9C28, 0xFF334D)   // ember
         : palette < 2.5 ? ivec3(0x1F57FF, 0x7AE4FF, 0x14B3F2)   // ice
         : palette < 3.5 ? ivec3(0x0FB333, 0xD6FF1A, 0x10E8A8)   // acid
         : palette < 4.5 ? ivec3(0x6B1AFF, 0xFF66D1, 0xC030FF)   // violet
         : palette < 5.5 ? ivec3(0xB3661A, 0xFFD478, 0xFFA81F)   // gold
         : palette < 6.5 ? ivec3(0x0570B8, 0x33FFBD, 0x5A48FF)   // sea
                         : ivec3(0x737373, 0xF2F2F2, 0xB3B3B3);  // mono
}

// One of a scene's own tints, or the swatch that stands in for it.
vec3 gel(float palette, vec3 own, int swatch) {
    return palette < 0.5 ? own : vec3(ivec3(swatch >> 16, swatch >> 8, swatch) & 255) / 255.0;
}

// A scene's tints under a palette. Pass the built-in `master_palette`.
Rig gels(float palette, vec3 shade, vec3 light, vec3 accent) {
    ivec3 hex = swatches(palette);
    return Rig(gel(palette, shade, hex.x), gel(palette, light, hex.y), gel(palette, accent, hex.z));
}

// The same as light, with the hue turned.
Rig rig(float palette, vec3 shade, vec3 light, vec3 accent, float turns) {
    Rig tints = gels(palette, shade, light, accent);
    return Rig(lamp(tints.shade, turns), lamp(tints.light, turns), lamp(tints.accent, turns));
}

// For a scene in black and white: white ink, and a spot colour that comes in as the hue leaves 0.
// Both are tints, not light.
Rig inks(float palette, float turns) {
    vec3 spot = mix(vec3(1.0), turn_hue(vec3(1.0, 0.1, 0.1), -0.1), smoothstep(0.0, 0.1, turns));
    Rig tints = gels(palette, spot, vec3(1.0), spot);
    return Rig(max(turn_hue(tints.shade, turns), 0.0), turn_hue(tints.light, turns), turn_hue(tints.accent, turns));
}
