// What the pictures show besides the parts themselves, one colour at a time.

part = "";

include <sizes.scad>
include <marks.scad>
include <base.scad>
include <lid.scad>
include <bought.scad>

if (part == "deck_paint") deck_marks(proud = 0.02);
if (part == "crown_paint") between(crown_z - ink, crown_z + 0.02) crown_marks();
if (part == "base_paint") doorways() upright(outer_r - 0.9, outer_r - 0.3) door_name();
if (part == "words") translate(display_at) between(crown_z + 1, crown_z + 1.05) {
    translate([0, 5]) label("SEAT 1", 10);
    translate([0, -8]) label("CALLS!", 8);
}
if (part == "seat_caps") at_seats(pad_z) seat_cap();
if (part == "seat_bodies") at_seats(pad_z) { seat_flange(); seat_body(); seat_nut(); }
if (part == "colour_caps") at(colours_at) translate([0, 0, crown_z]) colour_cap();
if (part == "bezels") { at(colours_at) translate([0, 0, crown_z]) colour_bezel(); menu_button(); }
if (part == "pi_board") pi_board();
if (part == "pi_fittings") { pi_fittings(); admin_plug(); }
if (part == "bare_boards") bare_boards();
if (part == "leds") for (pixel = [0.5:pixels]) rotate(gap_angle(0) - 360 * pixel / pixels)
    translate([strip_r + strip_size.x, 0, plateau_z + 6.5]) cube([0.4, 5, 5], center = true);
if (part == "cup") rotate_extrude() {
    polygon([[0, 3], [28, 3], [41, 100], [39.8, 100], [27, 5], [0, 5]]);
    translate([41, 100]) circle(1.6, $fn = 12);
}
if (part == "drink") between(80, 84) circle(37.9);
