ALTER TABLE `files` ADD `guesses_accepted` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `files` ADD `legacy_mapping` text;--> statement-breakpoint
ALTER TABLE `measurements` ADD `evidence` text;--> statement-breakpoint
ALTER TABLE `readings` ADD `guesses` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
-- What inference settled so far keeps its rank, as if its mapping had been confirmed, until a reindex.
UPDATE `files` SET `legacy_mapping` = (SELECT `mapping` FROM `readings` WHERE `file_id` = `files`.`id`)
WHERE `id` IN (SELECT `file_id` FROM `readings` WHERE `mapping` IS NOT NULL);--> statement-breakpoint
UPDATE `measurements` SET `evidence` = 'confirmed' WHERE `point_key` IN (
	SELECT `key` FROM `points` WHERE `run_key` IN (
		SELECT `key` FROM `runs` WHERE `file_id` IN (SELECT `file_id` FROM `readings` WHERE `formats` = '["inferred"]')
	)
);
