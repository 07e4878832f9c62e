ALTER TABLE `files` ADD `guesses_accepted` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `files` ADD `legacy_mapping` text;--> statement-breakpoint
ALTER TABLE `measurements` ADD `evidence` text;--> statement-breakpoint
ALTER TABLE `readings` ADD `guesses` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
CREATE INDEX `readings_guesses` ON `readings` (`file_id`,`guesses`) WHERE "readings"."guesses" > 0;--> statement-breakpoint
-- What inference settled so far keeps its rank, as if its mapping had been confirmed, until a reindex.
-- A field that was passed over stays so, since today it might cast doubt on the figures.
-- A field in question stays open. Only a count of tokens in question did not keep the figures beside it from ranking.
UPDATE `files` SET `legacy_mapping` = (
	SELECT json_patch(replace(`mapping`, ',"provisional":true', ''), json_object('fields', json((
		SELECT json_group_object(
			`value` ->> 'path',
			json(iif(`value` ->> '$.answers[0].role.condition' = 'output_tokens', '{"as":"ignore"}', 'null'))
		) FROM json_each(`questions`) WHERE `value` ->> 'path' IS NOT NULL
	)))) FROM `readings` WHERE `file_id` = `files`.`id`
)
WHERE `id` IN (SELECT `file_id` FROM `readings` WHERE `mapping` IS NOT NULL);--> statement-breakpoint
UPDATE `measurements` SET `evidence` = 'confirmed' WHERE `point_key` IN (
	SELECT `key` FROM `points` WHERE `run_key` IN (
		SELECT `key` FROM `runs` WHERE `file_id` IN (SELECT `file_id` FROM `readings` WHERE `formats` = '["inferred"]')
	)
);
