function mpc = valley
% A made-up case. It has a tap on the low-voltage side, a transformer at its nominal ratio, two
% generators on one bus, and bus numbers with gaps.
mpc.version = '2';
mpc.baseMVA = 100;

% number type Pd Qd Gs Bs area Vm Va kV zone Vmax Vmin
mpc.bus = [
	1	3	0	0	0	0	1	1	0	220	1	1.1	0.9;
	2	1	90	30	0	8	1	1	0	220	1	1.1	0.9;
	5	1	-12	-2	0	0	1	1	0	220	1	1.1	0.9;
	7	2	0	0	0	0	1	1	0	20	1	1.1	0.9;
	9	1	45	15	1	0	1	1	0	110	1	1.1	0.9;
];

% bus Pg Qg Qmax Qmin Vg mBase status Pmax Pmin
mpc.gen = [
	1	0	0	Inf	-Inf	1.03	100	1	300	0;
	7	50	0	30	-30	0.97	100	0	60	0;
	7	40	0	30	-30	1.01	100	1	60	0;
	7	20	0	15	-15	1.01	100	1	30	0;
];

% from to r x b rateA rateB rateC ratio angle status
mpc.branch = [
	1	2	0.01	0.08	0.1	200	240	0	0	0	1;
	1	5	0.012	0.09	0.12	200	0	0	0	0	1;
	2	5	0.008	0.06	0.08	0	0	0	0	0	1;
	7	5	0.002	0.1	-0.004	120	0	0	0.96	0	1;
	2	9	0.003	0.12	0.02	80	0	0	0	0	1;
	9	5	0.003	0.15	0	80	0	0	1.02	3	1;
	1	2	0.01	0.08	0.1	200	0	0	0	0	0;
];

mpc.bus_name = {
	'Dam';
	'Town';
	'Wind 100%';
	'Mill';
	'King''s Quay';
};
