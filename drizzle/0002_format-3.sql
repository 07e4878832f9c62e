DROP TABLE `standings`;--> statement-breakpoint
DROP TABLE `curves`;--> statement-breakpoint
DROP TABLE `boards`;--> statement-breakpoint
CREATE TABLE `board_lengths` (
	`board_key` integer NOT NULL,
	`input` integer NOT NULL,
	`depth` integer NOT NULL,
	`output` integer NOT NULL,
	`standings` integer NOT NULL,
	PRIMARY KEY(`board_key`, `input`, `depth`, `output`)
);
--> statement-breakpoint
CREATE TABLE `boards` (
	`key` integer PRIMARY KEY NOT NULL,
	`metric` text NOT NULL,
	`target` text NOT NULL,
	`level` text NOT NULL,
	`context` text NOT NULL,
	`output` text NOT NULL,
	`standings` integer DEFAULT 0 NOT NULL,
	`homes` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `boards_identity` ON `boards` (`metric`,`target`,`level`,`context`,`output`);--> statement-breakpoint
CREATE TABLE `checkpoints` (
	`setup_key` integer PRIMARY KEY NOT NULL,
	`checkpoint` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `curve_points` (
	`curve_key` integer PRIMARY KEY NOT NULL,
	`points` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `curves` (
	`key` integer PRIMARY KEY NOT NULL,
	`summary_key` integer NOT NULL,
	`axis` text NOT NULL,
	`held_at` text NOT NULL,
	`length` integer NOT NULL,
	`suffix` text NOT NULL,
	`conditions` text NOT NULL,
	`outages` text NOT NULL,
	`thresholds` text
);
--> statement-breakpoint
CREATE INDEX `curves_summary` ON `curves` (`summary_key`,`axis`);--> statement-breakpoint
CREATE TABLE `setup_changes` (
	`setup_key` integer PRIMARY KEY NOT NULL,
	`generation` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `setup_changes_generation` ON `setup_changes` (`generation`);--> statement-breakpoint
CREATE TABLE `standings` (
	`key` integer PRIMARY KEY NOT NULL,
	`board_key` integer NOT NULL,
	`summary_key` integer NOT NULL,
	`value` real NOT NULL,
	`day` integer NOT NULL,
	`ranked` integer NOT NULL,
	`home` integer NOT NULL,
	`extra` integer NOT NULL,
	`input` integer,
	`depth` integer NOT NULL,
	`output` integer,
	`tier` integer NOT NULL,
	`preference` integer NOT NULL,
	`figure` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `standings_board` ON `standings` (`board_key`,`summary_key`,`extra`,`value`,`day`,`ranked`,`input`,`depth`,`output`,`tier`,`preference`);--> statement-breakpoint
CREATE INDEX `standings_summary` ON `standings` (`summary_key`);--> statement-breakpoint
CREATE TABLE `summaries` (
	`key` integer PRIMARY KEY NOT NULL,
	`homes` text NOT NULL
);
--> statement-breakpoint
DROP INDEX `runs_failed`;--> statement-breakpoint
CREATE INDEX `runs_failed` ON `runs` (`setup_key`) WHERE "runs"."status" = 'failed';--> statement-breakpoint
ALTER TABLE `setups` ADD `upload_summaries` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `setups` ADD `summary_key` integer;--> statement-breakpoint
ALTER TABLE `setups` ADD `axis` text;--> statement-breakpoint
ALTER TABLE `setups` ADD `colour` integer;--> statement-breakpoint
CREATE INDEX `setups_model` ON `setups` (`model_id`,`colour`);--> statement-breakpoint
CREATE INDEX `setups_host` ON `setups` (`host_id`,`colour`);--> statement-breakpoint
CREATE INDEX `setups_colour` ON `setups` (`colour`,`axis`);--> statement-breakpoint
CREATE INDEX `setups_unsummarised` ON `setups` (`key`) WHERE "setups"."summary_key" IS NULL;
