// Open this file, choose a part, and export it. It comes out the way up that it prints.
// Set the seats, the button size and the ring in sizes.scad, or with -D.

part = "base"; // [base, deck, crown, diffuser, roof, clamps, cover, coaster, gauge]

include <sizes.scad>
include <marks.scad>
include <base.scad>
include <lid.scad>
include <extras.scad>
include <bought.scad>

function moved(x, y, z) = [[1, 0, 0, x], [0, 1, 0, y], [0, 0, 1, z], [0, 0, 0, 1]];
function turned(a) = [[cos(a), -sin(a), 0, 0], [sin(a), cos(a), 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]];
function face_down(z) = [[-1, 0, 0, 0], [0, 1, 0, 0], [0, 0, -1, z], [0, 0, 0, 1]];
square_on = turned(-gap_angle(pi_gap));

// From a part's place in the box to its place on the printer.
to_bed =
    part == "deck" ? moved(0, 0, -deck_z) :
    part == "crown" ? face_down(crown_z) :
    part == "diffuser" ? face_down(crown_z - crown_lip) :
    part == "roof" ? moved(0, 0, -roof_z) * square_on :
    part == "clamps" ? face_down(clamp_z) :
    part == "cover" ? [[0, 0, 1, 0], [0, 1, 0, 0], [-1, 0, 0, cover_x], [0, 0, 0, 1]] * square_on :
    moved(0, 0, 0);

echo(to_bed = to_bed);
echo(landmarks = [seat_r, button_nut / 2, deck_z, diffuser_r, crown_z - crown_lip]);

multmatrix(to_bed) {
    if (part == "base") base();
    else if (part == "deck") deck();
    else if (part == "crown") crown();
    else if (part == "diffuser") diffuser();
    else if (part == "roof") roof();
    else if (part == "clamps") clamps();
    else if (part == "cover") cover();
    else if (part == "coaster") coaster();
    else if (part == "gauge") gauge();
    else if (part == "pi") pi();
    else if (part == "boards") boards();
    else if (part == "sockets") sockets();
    else if (part == "plugs") plugs();
    else if (part == "seat_buttons") seat_buttons();
    else if (part == "centre_buttons") centre_buttons();
    else if (part == "display") display();
    else if (part == "pane") pane();
    else if (part == "strip") strip();
    else if (part == "piezo") piezo();
    else assert(false, str("there is no part named ", part));
}
